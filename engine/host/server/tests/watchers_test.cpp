#include <gmock/gmock.h>

#include "lobby/watchers.hpp"

namespace tandem::detail::host {
namespace {

using testing::ElementsAre;

struct Listener final : Connection {
  void deliver_to(Receiver& to) override { receiver = &to; }
  void send(Bytes datagram) override { heard.emplace_back(datagram.begin(), datagram.end()); }
  bool congested() const override { return slow; }
  void close(std::string_view reason) override { ending = reason; }

  Receiver* receiver = nullptr;
  std::vector<std::string> heard;
  std::string ending;
  bool slow = false;
};

struct WatchersTest : testing::Test {
  Watchers make(const Watchers::Limits& limits) {
    return {loop, limits, [this] {
              ++looks;
              return text;
            }};
  }

  void show(const std::string& next) {
    text = next;
    const int goal = looks + 2;
    loop.run_for(60s, [&] { return looks >= goal; });
  }

  EventLoop loop{0ms};
  std::string text = "0";
  int looks = 0;
  Listener first;
  Listener second;
};

TEST_F(WatchersTest, AreToldAtOnceAndThenOnlyOfChanges) {
  Watchers watchers = make({.places = 2, .interval = 1ms});
  watchers.admit(first);
  EXPECT_THAT(first.heard, ElementsAre("0"));
  for (const char* next : {"0", "1", "1", "0"}) show(next);
  EXPECT_THAT(first.heard, ElementsAre("0", "1", "0"));
}

TEST_F(WatchersTest, NeitherChangesNorNewcomersBringTheNextLookForward) {
  Watchers watchers = make({.places = 2, .interval = 1h});
  watchers.admit(first);
  text = "1";
  watchers.admit(second);
  loop.run_for(5ms, [] { return false; });
  EXPECT_EQ(looks, 1);
  EXPECT_THAT(second.heard, ElementsAre("0"));
}

TEST_F(WatchersTest, ASlowReaderGetsOnlyTheLatest) {
  Watchers watchers = make({.places = 2, .interval = 1ms});
  watchers.admit(first);
  watchers.admit(second);
  first.slow = true;
  for (const char* next : {"1", "2", "3"}) show(next);
  first.slow = false;
  show("3");
  EXPECT_THAT(first.heard, ElementsAre("0", "3"));
  EXPECT_THAT(second.heard, ElementsAre("0", "1", "2", "3"));
}

TEST_F(WatchersTest, CostNothingOnceAllHaveLeftAndWakeForTheNext) {
  Watchers watchers = make({.places = 1, .interval = 0ms});
  watchers.admit(first);
  first.receiver->on_closed("");
  loop.run_for(5ms, [] { return false; });
  EXPECT_EQ(looks, 1);
  text = "1";
  watchers.admit(second);
  show("2");
  EXPECT_EQ(second.heard.back(), "2");
}

TEST_F(WatchersTest, APlaceIsNotKeptForEver) {
  Watchers watchers = make({.places = 1, .interval = 1ms, .stay = 3ms});
  watchers.admit(first);
  loop.run_for(60s, [&] { return !first.ending.empty(); });
  EXPECT_EQ(first.ending, "Connect again to go on watching.");
  watchers.admit(second);
  EXPECT_THAT(second.heard, ElementsAre("0"));
}

}  // namespace
}  // namespace tandem::detail::host
