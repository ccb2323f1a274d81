#include "park.hpp"

namespace park {
namespace {

struct Noise {
  Int<0, 65535> loud;
  Int<0, 255> soft;
  Int<0, 255> still;
  TANDEM_FIELDS(loud, soft, still)
};
struct Word {
  Text<40> text;
  TANDEM_FIELDS(text)
};
using Hiss = Game<Tables<Table<Noise>>, Input, Rules<>, Settings{}, Commands<>, Events<Word>>;

void start(Authority<Hiss>& w, Started /*started*/) {
  for (int i = 0; i < 50; ++i) w.spawn(Noise{});
}
void hiss(Noise& noise, Authority<Hiss>& w) {
  noise.loud = w.random().integer(0, 65535);
  noise.soft = w.random().integer(0, 15);
}
void say(Authority<Hiss>& w) {
  if (w.tick() % 60 == 0) w.tell_all(Word{"twenty letters long."});
}

TEST(Traffic, IsCountedByFieldFromASampleAndOnlyWhileItIsAskedFor) {
  constexpr int clients = 20;
  constexpr int seconds = 20;
  detail::OpenRig<Server<Hiss, Rules<start, hiss, say>, Seats{.count = clients}>> rig{
      {.clients = clients, .rtt = 50ms}};
  const auto measure = [&] {
    std::map<std::string, double> bytes{{"all", rig.room().stats().bytes_sent}};
    for (const detail::Traffic& each : rig.room().measure_traffic()) {
      bytes[std::string(each.table) + "." + std::string(each.field)] =
          static_cast<double>(each.bytes);
    }
    return bytes;
  };
  rig.run(10s);
  auto before = measure();
  EXPECT_EQ(before["Noise.loud"], 0);
  auto after = before;
  for (int i = 0; i < seconds; ++i) {
    rig.run(1s);
    after = measure();
  }
  const auto spent = [&](const char* name) { return after.at(name) - before.at(name); };
  const auto bits_a_row = [&](const char* name) {
    return 8 * spent(name) / (clients * seconds * 20 * 50);
  };
  // No code can take fewer bits than the noise has.
  EXPECT_NEAR(bits_a_row("Noise.loud"), 18, 2);
  EXPECT_NEAR(bits_a_row("Noise.soft"), 5.5, 1.5);
  EXPECT_EQ(spent("Noise.still"), 0);
  EXPECT_NEAR(spent("Word.") / (clients * seconds), 22, 1);
  EXPECT_NEAR((spent("Noise.loud") + spent("Noise.soft")) / spent("all"), 0.85, 0.1);

  rig.run(30s);
  EXPECT_LT(measure()["Noise.loud"] - after["Noise.loud"], spent("Noise.loud") * 4 / seconds);
}

}  // namespace
}  // namespace park
