#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <stdexcept>
#include <thread>
#include <vector>

#include <tandem/rig/detail/open_rig.hpp>
#include <tandem/rig/detail/thread_crew.hpp>

namespace crowd {
namespace {
using namespace tandem;

TEST(Crew, RunsEachJobOnceAndNeverTwoInOneHand) {
  detail::ThreadCrew crew{4};
  for (const std::size_t count : {0, 1, 3, 1000, 2, 1000}) {
    std::vector<int> runs(count);
    std::array<std::atomic<int>, 4> in_hand{};
    std::size_t sum = 0;
    crew.share(count, [&](std::size_t index, std::size_t hand) {
      EXPECT_EQ(++in_hand.at(hand), 1);
      ++runs[index];
      crew.exclusively([&] { ++sum; });
      --in_hand.at(hand);
    });
    EXPECT_EQ(runs, std::vector<int>(count, 1));
    EXPECT_EQ(sum, count);
  }
}

TEST(Crew, BringsAHelpersExceptionBackAndWorksOn) {
  detail::ThreadCrew crew{2};
  std::atomic<int> begun = 0;
  const auto fail_in_helper = [&](std::size_t /*index*/, std::size_t hand) {
    for (++begun; begun % 2 != 0;) std::this_thread::yield();  // Until the other has begun too.
    if (hand == 1) throw std::runtime_error("planted");
  };
  EXPECT_THROW(crew.share(2, fail_in_helper), std::runtime_error);
  crew.share(5, [&](std::size_t /*index*/, std::size_t /*hand*/) { ++begun; });
  EXPECT_EQ(begun, 7);
}

// A game with all that a viewer's turn touches: interest, a filter, exact rows and bulk rows.
using Pos = Vec2<Real<-500, 500, 64, 8>>;

struct Input {
  Vec2<Int<-1, 1>> move;
  TANDEM_FIELDS(move)
};
struct Person {
  Pos pos;
  TANDEM_FIELDS(pos)
};
struct Moth {
  Pos pos;
  TANDEM_FIELDS(pos)
};
struct Mural {
  std::array<Int<0, 255>, 400> paint;
  TANDEM_FIELDS(paint)
};

using World = Tables<Table<Person, Predict::owned>, Table<Moth>, Table<Mural>>;

void walk(Person& person, StepOf<World, Input>& s) { person.pos += s.input().move * 80 * s.dt(); }

using Host = Authority<Game<World, Input, Rules<walk>, Settings{.tick_rate = 20}>>;

void start(Host& w, Started /*event*/) { w.spawn(Mural{}); }
void join(Host& w, Joined e) { w.spawn(e.player, Person{w.random().point(200)}); }
void flutter(Moth& moth, Host& w) { moth.pos += w.random().point(4); }
void daub(Mural& mural, Host& w) { ++mural.paint[w.random().integer(0, 399)]; }
void hatch(Host& w) {
  w.spawn(Moth{w.random().point(300)});
  if (w.all<Moth>().size() > 30) w.destroy(w.all<Moth>()[0].id);
}
Interest interest(const Host& w, PlayerId viewer) {
  const Person* person = w.find<Person>(viewer);
  return Interest::centred(person != nullptr ? Vec{person->pos} : Vec{}, {400, 400});
}
bool in_the_light(const Moth& moth, PlayerId viewer, const Host& /*w*/) {
  return moth.pos.x > -5.0 * viewer.number;
}

using Crowd = Server<Host, Rules<start, join, flutter, daub, hatch, interest, in_the_light>,
                     Seats{.count = 40}>;

struct CountingCrew final : detail::Crew {
  std::size_t hands() const override { return real.hands(); }
  void share(std::size_t count, const Job& job) override {
    jobs += count;
    real.share(count, job);
  }
  void exclusively(const std::function<void()>& work) override { real.exclusively(work); }

  detail::ThreadCrew real{3};
  std::size_t jobs = 0;
};

TEST(Crew, DoesNotChangeAByteThatACrowdedRoomSends) {
  const auto traffic = [](detail::Crew* crew) {
    detail::Testbed testbed{detail::server_info<Crowd>(), 1, {}, {.rtt = 60ms, .loss_percent = 5}};
    testbed.crew = crew;
    detail::Buffer bytes;
    for (std::size_t i = 0; i < detail::Room::fewest_players_to_share + 2; ++i) {
      testbed.join({}).tap = [&bytes](detail::Direction way, detail::Bytes datagram) {
        if (way == detail::Direction::down)
          bytes.insert(bytes.end(), datagram.begin(), datagram.end());
        return true;
      };
    }
    testbed.use_random_input();
    testbed.run(4s);
    EXPECT_EQ(testbed.heal_and_converge(), "");
    return bytes;
  };
  CountingCrew crew;
  EXPECT_TRUE(traffic(&crew) == traffic(nullptr));
  EXPECT_GT(crew.jobs, 2000U);
}

}  // namespace
}  // namespace crowd
