#include <gtest/gtest.h>

#include <map>
#include <set>
#include <vector>

#include <tandem/core/random.hpp>
#include <tandem/link/detail/clocks.hpp>
#include <tandem/link/detail/handshake.hpp>
#include <tandem/link/detail/link.hpp>

namespace tandem::detail {
namespace {

/// One link, and the datagrams on their way from it.
struct End final : Transport {
  End(const Time& clock, std::uint64_t seed) : now(&clock), random(seed) {}

  void send(Bytes datagram) override {
    ASSERT_LE(datagram.size(), Link::full_datagram_bytes);
    for (int copies = random.chance(0.1) ? 2 : 1; copies > 0; --copies) {
      if (random.chance(loss)) return;
      flying.emplace(*now + 50ms + from_seconds(random.real(-jitter, jitter)),
                     Buffer{datagram.begin(), datagram.end()});
    }
  }

  void take_from(End& other) {
    for (auto next = other.flying.begin(); next != other.flying.end() && next->first <= *now;
         next = other.flying.erase(next)) {
      BitReader in{next->second};
      ASSERT_EQ(read_kind(in), PacketKind::data);
      const auto incoming = link.open(in, *now);
      ASSERT_TRUE(in.ok());
      if (!incoming) continue;
      link.accept(incoming->sequence, *now);
      ASSERT_TRUE(accepted.insert(incoming->sequence).second);
      for (const auto sequence : link.newly_acknowledged()) acknowledged.push_back(sequence);
      for (Buffer message; link.receive_reliable(message);) received.push_back(message);
    }
  }

  const Time* now;
  Random random;
  double loss = 0;
  double jitter = 0;
  Link link{*this, 20'000, 0};
  std::multimap<Time, Buffer> flying;
  std::set<Link::Sequence> accepted;
  std::vector<Link::Sequence> acknowledged;
  std::vector<Buffer> received;
};

class Links : public testing::Test {
 protected:
  void run(Duration length) {
    for (const Time end = now + length; now < end; now += 1ms) {
      a.take_from(b);
      b.take_from(a);
      if (now % 20ms != 0ms) continue;
      for (End* each : {&a, &b}) {
        each->link.send(nullptr, now);
        each->link.flush(now, 4);
      }
    }
  }

  Time now{};
  End a{now, 1};
  End b{now, 2};
};

TEST_F(Links, MessagesArriveOnceAndInOrderWhileEveryCounterWraps) {
  a.loss = b.loss = 0.25;
  a.jitter = b.jitter = 0.04;
  Random random{3};
  std::vector<Buffer> sent;
  while (sent.size() < 70'000) {
    for (int i = 0; i < 5 && a.link.backlog_bytes() < 4000; ++i) {
      Buffer message(
          static_cast<std::size_t>(random.integer(0, random.chance(0.002) ? 20'000 : 6)));
      for (auto& byte : message) byte = static_cast<std::uint8_t>(random.bits());
      ASSERT_TRUE(a.link.send_reliable(message));
      sent.push_back(message);
    }
    run(100ms);
  }
  run(10s);
  EXPECT_TRUE(b.received == sent);
  EXPECT_EQ(a.link.backlog_bytes(), 0U);
  EXPECT_GT(a.acknowledged.back(), 65'536);
  for (const auto sequence : a.acknowledged) ASSERT_TRUE(b.accepted.contains(sequence));
}

TEST_F(Links, EstimatesRoundTripJitterAndLoss) {
  run(5s);
  EXPECT_NEAR(to_ms(a.link.rtt()), 100, 2);
  EXPECT_LT(a.link.jitter(), 1ms);
  EXPECT_EQ(a.link.loss(), 0);

  a.loss = 0.2;
  a.jitter = b.jitter = 0.01;
  run(30s);
  EXPECT_NEAR(to_ms(a.link.rtt()), 100, 8);
  EXPECT_NEAR(to_ms(a.link.jitter()), 7, 4);
  EXPECT_NEAR(a.link.loss(), 0.2, 0.06);
  EXPECT_EQ(b.link.loss(), 0);
}

TEST_F(Links, TheBacklogIsBounded) {
  const Buffer message(10'000);
  std::size_t taken = 0;
  while (taken < 1000 && a.link.send_reliable(message)) ++taken;
  EXPECT_EQ(taken, ReliableSender::max_backlog_bytes / message.size());
}

TEST(ReliableReceiver, RefusesAMessageAboveItsLimit) {
  for (const std::size_t size : {100, 101}) {
    ReliableSender sender;
    sender.push(Buffer(size));
    BitWriter out;
    sender.write(out, 1000, 0s, 0s);
    BitReader in{out.data()};
    ReliableReceiver{100}.read(in);
    EXPECT_EQ(in.ok(), size == 100);
  }
}

TEST(InputMargin, GrowsWithJitterAndLoss) {
  const double interval = 1.0 / 60;
  const double clean = input_margin_for(0, 0, interval);
  EXPECT_LT(clean, 0.01);
  EXPECT_GT(input_margin_for(0.015, 0, interval), 0.025);
  EXPECT_GT(input_margin_for(0, 0.05, interval), 2 * interval);
  EXPECT_GT(input_margin_for(0, 0.25, interval), 4 * interval);
}

}  // namespace
}  // namespace tandem::detail
