#include "web/gate.hpp"

#include <gtest/gtest.h>

namespace tandem::detail::host {
namespace {

Address at(std::string_view ip) { return Address::parse(ip).value(); }

TEST(Subnet, CoversItsRangeInEitherFamily) {
  const Subnet four = Subnet::parse("10.16.0.0/12").value();
  EXPECT_TRUE(four.contains(at("10.31.255.255")));
  EXPECT_TRUE(four.contains(at("::ffff:10.16.0.1")));
  EXPECT_FALSE(four.contains(at("10.32.0.0")));
  EXPECT_FALSE(Subnet::parse("0.0.0.0/0")->contains(at("::1")));
  EXPECT_TRUE(Subnet::parse("fd00::/8")->contains(at("fd12::1")));
  EXPECT_FALSE(Subnet::parse("::1")->contains(at("::2")));
  for (const char* text : {"", "nginx", "10.0.0.0/33", "10.0.0.0/", "10.0.0/8", "::/129", "::/-1"})
    EXPECT_FALSE(Subnet::parse(text)) << text;
}

TEST(Gate, BelievesForwardedAddressesOnlyAsFarAsItsProxiesReach) {
  const Gate gate{.proxies = {*Subnet::parse("127.0.0.1"), *Subnet::parse("10.0.0.0/8")}};
  const auto client = [&](std::string_view peer, std::string_view header) {
    return gate.client_behind(at(peer), header).ip_text();
  };
  EXPECT_EQ(client("127.0.0.2", "192.0.2.1"), "127.0.0.2");
  EXPECT_EQ(client("127.0.0.1", "192.0.2.1"), "192.0.2.1");
  EXPECT_EQ(client("127.0.0.1", "192.0.2.66, 192.0.2.1 ,10.1.1.1"), "192.0.2.1");
  EXPECT_EQ(client("127.0.0.1", "[2001:db8::1]:4711"), "2001:db8::1");
  EXPECT_EQ(client("127.0.0.1", "192.0.2.1:4711"), "192.0.2.1");
  EXPECT_EQ(client("127.0.0.1", "192.0.2.1, unknown"), "127.0.0.1");
  EXPECT_EQ(client("127.0.0.1", ""), "127.0.0.1");
}

TEST(Gate, AdmitsItsOwnPagesListedOnesAndClientsThatAreNone) {
  const Gate gate{.origins = {"https://portal.example"}};
  EXPECT_TRUE(gate.admits("", "a.example"));
  EXPECT_TRUE(gate.admits("https://A.example", "a.example:443"));
  EXPECT_TRUE(gate.admits("http://[::1]:8080", "[::1]:8080"));
  EXPECT_TRUE(gate.admits("https://portal.example", "a.example"));
  for (const char* origin : {"null", "https://a.example:444", "https://a.example.evil.example",
                             "http://portal.example", "a.example", "https://"})
    EXPECT_FALSE(gate.admits(origin, "a.example")) << origin;
  EXPECT_TRUE(Gate{.origins = {"*"}}.admits("null", "a.example"));
}

TEST(Gate, TakesItsPrefixOffWholeSegmentsOnly) {
  const Gate gate{.path_prefix = "/games"};
  EXPECT_EQ(gate.inside_prefix("/games/duel/"), "/duel/");
  EXPECT_EQ(gate.inside_prefix("/games"), "");
  EXPECT_FALSE(gate.inside_prefix("/gamesduel/"));
  EXPECT_FALSE(gate.inside_prefix("/duel/"));
}

}  // namespace
}  // namespace tandem::detail::host
