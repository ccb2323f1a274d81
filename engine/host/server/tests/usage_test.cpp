#include <netinet/in.h>
#include <sys/socket.h>

#include <gmock/gmock.h>

#include <fstream>

#include "camping.hpp"
#include "io/descriptor.hpp"
#include "process.hpp"

namespace tandem::detail::test {
namespace {

using testing::HasSubstr;

/// Expects the status, nothing on standard output and one line of complaint, which it gives.
std::string complaint(const Arguments& arguments, int status = 2) {
  Process program(arguments);
  EXPECT_EQ(program.wait(), status) << program.err();
  EXPECT_EQ(program.out(), "");
  const std::string line = program.err();
  const std::string prefix = "fixture: ";
  if (!line.starts_with(prefix) || line.find('\n') != line.size() - 1) return "not a line: " + line;
  return line.substr(prefix.size(), line.size() - prefix.size() - 1);
}

TEST(Usage, HelpAndVersionSucceed) {
  const std::pair<Arguments, std::string> cases[] = {
      {{"--version"}, "fixture (Tandem 1.2.3)\n"},
      {{"sim", "--version"}, "fixture (Tandem 1.2.3)\n"},
      {{"--help"}, "serve"},
      {{"serve", "--help"}, "--port"},
      {{"bots", "-h"}, "dots, headless"},
  };
  for (const auto& [arguments, text] : cases) {
    Process program(arguments);
    EXPECT_EQ(program.wait(), 0);
    EXPECT_THAT(program.out(), HasSubstr(text));
  }
}

TEST(Usage, WrongArgumentsGetOneLine) {
  const std::pair<Arguments, std::string> cases[] = {
      {{}, "expected a command: serve, bots, sim, replay or store (--help says more)"},
      {{"server"}, R"(unknown command "server"; the nearest is "serve")"},
      {{"serve", "--prot=1"}, R"(unknown option "--prot"; the nearest is "--port")"},
      {{"serve", "now\n"}, R"(unexpected argument "now")"},
      {{"serve", "--port"}, "--port: 1 required N missing"},
      {{"serve", "--port", "65536"},
       R"(--port: expected a whole number from 0 to 65535, not "65536")"},
      {{"serve", "--loss", "nan"}, R"(--loss: expected a number from 0 to 100, not "nan")"},
      {{"serve", "--rtt", "150ms"}, R"(--rtt: expected a number from 0 to 10000, not "150ms")"},
      {{"serve", "--threads", "0"}, R"(--threads: expected a whole number from 1 to 256, not "0")"},
      {{"serve", "--data", ""}, "--data: expected a folder"},
      {{"serve", "--store", "mysql://ada:secret@localhost"},
       "--store: it does not start with postgresql://; expected "
       "postgresql://USER:PASSWORD@HOST:PORT/DATABASE"},
      {{"store"}, "store: expected check, export or import"},
      {{"store", "chek"}, R"(store: expected check, export or import, not "chek")"},
      {{"store", "check", "saves"}, "store check: name the folder with --data"},
      {{"store", "export", "--json"},
       "store export: --json takes standard output, so name a FILE to export to"},
      {{"store", "check"}, "store: no game of this program saves anything"},
      {{"sim"}, "--game: expected dots or headless"},
      {{"sim", "--game", "dot"}, R"(--game: expected dots or headless, not "dot")"},
      {{"bots", "--count", "0"}, R"(--count: expected a whole number from 1 to 100000, not "0")"},
      {{"bots", "--transport", "rtc"}, R"(--transport: expected ws or udp, not "rtc")"},
      {{"bots", "--game", "dots", "--url", "ftp://127.0.0.1"},
       "--url ftp://127.0.0.1: unsupported scheme; expected http://HOST:PORT"},
      {{"bots", "--game", "dots", "--url", "https://127.0.0.1", "--pin", "AB:CD"},
       "--pin: expected the SHA-256 of a certificate, as 64 hexadecimal digits"},
      {{"bots", "--game", "dots", "--pin", std::string(64, 'a')},
       "--pin and --ca need an https:// or udp:// address: http:// has no certificate"},
      {{"serve", "--tls-key", "key.pem"}, "TLS needs both a certificate and its key"},
      {{"bots", "--game", "dots", "--url", "127.0.0.1:99999"},
       "--url 127.0.0.1:99999: bad port; expected http://HOST:PORT"},
      {{"bots", "--game", "dots", "--room", "a&b"},
       "--room a&b: A room code has up to 32 letters, digits, hyphens and underscores."},
  };
  for (const auto& [arguments, line] : cases) EXPECT_EQ(complaint(arguments), line);
}

TEST(Usage, AWrongOverrideGetsOneLine) {
  const std::pair<std::string, std::string> cases[] = {
      {"dots.seats", R"(--set: expected KEY=VALUE, not "dots.seats")"},
      {"dots.sparkz=1", R"(--set dots.sparkz: unknown key; the nearest is "sparks")"},
      {"dots.timeout=1", R"(--set dots.timeout: unknown key; the nearest is "timeout_seconds")"},
      {"dots.seats=many", R"(--set dots.seats: expected a whole number, not "many")"},
      {"dots.seats=0", "--set dots.seats: 0 is outside 1 to 4096; the nearest valid value is 1"},
      {"dots.seed=-1", "--set dots.seed: expected a whole number, 0 or more"},
      {"dots.mood=mild", R"(--set dots.mood: "mild" is not a choice; the nearest is "wild")"},
      {"server.proxies=['nginx']",
       R"(--set server.proxies[0]: "nginx": expected an IP address, or a range such as 10.0.0.0/8)"},
      {"server.origins=['https://a.example/b']",
       R"(--set server.origins[0]: "https://a.example/b": expected https://HOST[:PORT] without a path, or *)"},
      {"server.path_prefix=games",
       R"(--set server.path_prefix: "games": expected a path such as /games)"},
      {"server.public_address=a:b",
       R"(--set server.public_address: "a:b": expected HOST or HOST:PORT)"},
      {"bots=1", "--set bots: belongs under a game's name, as dots.bots"},
      {"dots=1", "--set dots: expected a table, as in [dots]"},
  };
  for (const auto& [setting, line] : cases) {
    EXPECT_EQ(complaint({"sim", "--game", "dots", "--set", setting}), line);
  }
}

TEST(Usage, AWrongConfigGetsItsFileLineKeyAndNearestChoice) {
  const std::pair<std::string, std::string> cases[] = {
      {"[server]\nname = 'a'\nprot = 1", R"(:3: server.prot: unknown key; the nearest is "port")"},
      {"[server]\nport = '80'", R"(:2: server.port: expected a whole number, not "80")"},
      {"port = 80", ":1: port: belongs under [server], as server.port"},
      {"\n[dot]\n", R"(:2: dot: neither "server" nor a game; the nearest is "dots")"},
      {"[dots]\nbots = 1\n[dots.origin]\nx = 1\ny = 600",
       ":5: dots.origin.y: 600 is outside -512 to 512; the nearest valid value is 512"},
      {"[dots]\nsparks = 2024-01-02",
       R"(:2: dots.sparks: expected a whole number, not "2024-01-02")"},
      {"[dots]\nmood = wild", ":2: "},
      {"[dots]\nbots = 1\nbots = 2", ":3: "},
      {std::string("\xff\xfe[\0d\0", 6), ": this looks like UTF-16"},
  };
  for (const auto& [text, line] : cases) {
    const ScratchFile file(text);
    EXPECT_THAT(complaint({"serve", "--port", "0", "--config", file.path()}),
                testing::StartsWith(file.path() + line));
  }
  EXPECT_EQ(complaint({"serve", "--config", FIXTURE_PAGES "/none.toml"}),
            "cannot read " FIXTURE_PAGES "/none.toml: No such file or directory");
  EXPECT_EQ(complaint({"serve", "--config", FIXTURE_PAGES}),
            "cannot read " FIXTURE_PAGES ": Is a directory");
}

TEST(Usage, AConfigMeansTheSameHoweverAnEditorSavedIt) {
  const ScratchFolder folder;
  const std::string path = folder.path() + "/réglages du soir.toml";
  const auto hash_with = [&](const std::string& text) {
    std::ofstream(path, std::ios::binary) << text;
    Process sim({"sim", "--game", "dots", "--seconds", "1", "--json", "--config", path});
    EXPECT_EQ(sim.wait(), 0) << sim.err();
    return Json::parse(sim.out())["state_hash"];
  };
  const Json plain = hash_with("# Zoë's\n[dots]\nsparks = 12\n");
  EXPECT_NE(hash_with(""), plain);
  for (const char* text :
       {"\xef\xbb\xbf[dots]\nsparks = 12\n", "# Zoë's\r\n[dots]\r\nsparks = 12\r\n",
        "[dots]\nsparks = 12", "\xef\xbb\xbf# Zoë's\r\n\tdots.sparks=12 # no end"}) {
    EXPECT_EQ(hash_with(text), plain) << text;
  }
  std::ofstream(path, std::ios::binary) << "\xef\xbb\xbf[dots]\r\n\r\nmax_row = 1";
  EXPECT_EQ(complaint({"serve", "--config", path}),
            path + R"(:3: dots.max_row: unknown key; the nearest is "max_rows")");
}

TEST(Usage, AWrongListOfServersGetsItsLineAndCause) {
  const std::pair<std::string, std::string> cases[] = {
      {"127.0.0.1:81", "does not start with http:// or https://"},
      {"javascript:alert(1)", "does not start with http:// or https://"},
      {"http://localhost:81 ", "has a space"},
      {"http://localhost/?room=a", "has a ? or a #"},
      {"http://ada:secret@localhost", "has a user name"},
      {"http://localhost:99999", "bad port"},
      {"http://localhost,localhost", "bad host"},
      {"https://", "no host"},
  };
  const auto complaint_about = [](const std::string& value) {
    const ScratchFile file("[server]\nother_servers = " + value);
    return complaint({"serve", "--port", "0", "--config", file.path()}).substr(file.path().size());
  };
  for (const auto& [url, cause] : cases) {
    EXPECT_THAT(complaint_about("[\n'http://localhost',\n'" + url + "']"),
                testing::AllOf(testing::StartsWith(":4: server.other_servers[1]: "), HasSubstr(url),
                               HasSubstr(cause)));
  }
  EXPECT_EQ(complaint_about("['http://localhost', 'http://localhost/']"),
            R"(:2: server.other_servers[1]: "http://localhost" is listed twice)");
  EXPECT_EQ(complaint_about("'http://localhost'"),
            R"(:2: server.other_servers: expected a list, not "http://localhost")");
  std::string many = "[";
  for (int port = 1; port <= 17; ++port) many += "'http://localhost:" + std::to_string(port) + "',";
  EXPECT_EQ(complaint_about(many + "]"),
            ":2: server.other_servers: expected at most 16 elements, not 17");
}

TEST(Usage, APortInUseGetsOneLine) {
  const ServerProcess first;
  const std::string port = std::to_string(first.port());
  const std::string line =
      "cannot listen on 127.0.0.1:" + port + ": the port is in use; choose another with --port";
  EXPECT_EQ(complaint({"serve", "--port", port}, 1), line);
  EXPECT_EQ(complaint({"serve", "--set", "server.port=" + port, "--set", "server.name=123"}, 1),
            line);
}

TEST(Usage, BotsWithoutAServerFail) {
  // Bound but not listening, so the port is ours and refuses.
  const host::Descriptor socket(::socket(AF_INET, SOCK_STREAM, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  ASSERT_EQ(::bind(socket.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
  ::getsockname(socket.get(), reinterpret_cast<sockaddr*>(&address), &size);
  const std::string place = "127.0.0.1:" + std::to_string(ntohs(address.sin_port));
  EXPECT_EQ(complaint({"bots", "--game", "dots", "--url", "http://" + place}, 1),
            "cannot connect to " + place + ": Connection refused");
}

TEST(Usage, BotsAtAWrongPathSayWhatTheServerAnswered) {
  const ServerProcess server;
  Process bots({"bots", "--game", "dots", "--url", server.url() + "/elsewhere"});
  EXPECT_EQ(bots.wait(), 1);
  EXPECT_THAT(bots.err(), HasSubstr("HTTP 404"));
}

TEST(Usage, ASimulationWithTooFewSeatsFails) {
  Process sim({"sim", "--game", "dots", "--seconds", "1", "--clients", "9"});
  EXPECT_EQ(sim.wait(), 1);
  EXPECT_EQ(sim.err(), "fixture: only 8 of 9 clients got a seat; raise dots.seats\n");
}

}  // namespace
}  // namespace tandem::detail::test
