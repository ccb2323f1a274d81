#include <gtest/gtest.h>

#include <set>
#include <vector>

#include <tandem/core/random.hpp>
#include <tandem/replica/server/baselines.hpp>
#include <tandem/replica/server/book_learner.hpp>
#include <tandem/replica/server/row_grid.hpp>
#include <tandem/schema/fields.hpp>
#include <tandem/sim/detail/world.hpp>

namespace tandem::detail {
namespace {

struct Row {
  Real<-1000, 1000, 16, 4> x;
  Angle<6> heading;
  Int<-2'147'483'648, 2'147'483'647> wide;
  Int<0, 200> fuel;
  Int<-100, 100> tilt;
  bool flag = false;
  TANDEM_FIELDS(x, heading, wide, fuel, tilt, flag)
};

/// As a ledger stores it.
struct Stored {
  Row row;
  std::uint32_t trailer = 0;
  std::uint32_t overhang = 0;
};

Sighting sighting(const Stored& before, const Stored& now) {
  return {reinterpret_cast<const std::byte*>(&now), reinterpret_cast<const std::byte*>(&before)};
}

class RowCodes : public testing::Test {
 protected:
  using State = std::vector<std::int32_t>;

  /// Each leaf is as it was, near that, or anywhere.
  Stored after(Stored stored, double wildness) {
    for (const Leaf& leaf : table.layout->leaves) {
      const std::int64_t step = random.chance(0.3) ? random.integer(-3, 3) : 0;
      leaf.store(&stored.row, random.chance(wildness)
                                  ? random.integer(leaf.min, leaf.max)
                                  : confine(leaf, leaf.load(&stored.row) + step));
    }
    if (random.chance(wildness)) stored.trailer = random.integer(0, 0xf'ffff);
    return stored;
  }

  NumberCode::Lengths random_lengths(bool with_mark) {
    SizeCounts counts;
    const int reach = (1 << random.integer(0, 16)) - 1;
    for (int i = random.integer(0, 60); i > 0; --i)
      counts.add(random.integer(-reach, reach) / random.integer(1, 100));
    return counts.best_lengths(100, with_mark ? 5 : 0);
  }

  void shuffle_book(RowEncoder& shuffled) {
    std::vector<LeafCode> codes = shuffled.book().leaves();
    const auto order = [&] { return static_cast<std::uint8_t>(random.integer(0, 15)); };
    bool any_hot = false;
    for (const std::uint32_t i : section.tunable) {
      codes[i] = {.moving = random.chance(0.5),
                  .hot = random.chance(0.5),
                  .change_order = order(),
                  .residual_order = order(),
                  .rate_order = order(),
                  .change_lengths = random_lengths(!any_hot),
                  .residual_lengths = random_lengths(false)};
      any_hot |= codes[i].hot;
    }
    shuffled.assign(codes);
  }

  static State state_of(const RowEncoder& by, const Sighting& seen) {
    State state(2 * by.probes().size());
    by.load(seen, state.data());
    return state;
  }

  TableInfo table{layout_of<Row>(), {}};
  Section section{table, 2, false, 0};
  std::vector<Probe> probes = probes_of(section, StoredFormat{table});
  RowEncoder encoder{section, probes};
  Random random{1};
};

TEST_F(RowCodes, AnyStateFollowsFromAnyBaselineUnderAnyBook) {
  RowEncoder earlier{section, probes};
  int usual = 0;
  for (int round = 0; round < 20'000; ++round) {
    if (round % 10 == 0) shuffle_book(encoder);
    if (round % 10 == 0) shuffle_book(earlier);
    const double wildness = round % 3 == 0 ? 0.5 : 0;
    const int age = random.integer(1, 3);
    const Stored first = after({}, 1);
    const Stored second = after(first, wildness);
    const Stored third = after(second, wildness);
    const Stored fourth = after(third, wildness);
    const Sighting base = sighting(first, second);
    const Sighting now = sighting(random.chance(0.1) ? fourth : age == 1 ? second : third, fourth);
    const RowEncoder& then = random.chance(0.2) ? earlier : encoder;
    const State state = state_of(encoder, now);
    const Id id = id_in(static_cast<IdSpace>(round % 4), random.bits());

    BitWriter out = encoder.book_bits();
    const std::size_t start = out.size();
    const RowEncoder::Fit fit = encoder.write_delta(base, then.book(), now, age, out);
    if (const Code quick = encoder.usual_delta(base, now, age); quick && &then == &encoder) {
      ++usual;
      ASSERT_EQ(quick.length(), out.size() - start);
      ASSERT_EQ(quick.payload(), out.peek(start, quick.length()));
      ASSERT_EQ(quick.foreseen(), fit == RowEncoder::Fit::foreseen);
    }
    if (fit == RowEncoder::Fit::needs_whole) {
      ASSERT_EQ(age, 1);
      out.truncate(start);
      encoder.write_escape(state.data(), out);
    }
    RowCode{section, encoder.book()}.write_id(id, state.data(), 1000, out);

    BitReader in{out.data()};
    CodeBook received{section};
    received.read(in);
    const RowCode decode{section, received};
    State decoded(state.size());
    decode.read_delta(in, state_of(then, base).data(), age, decoded.data());
    ASSERT_EQ(decoded, state);
    ASSERT_EQ(decode.read_id(in, decoded.data(), 1000), id);
    ASSERT_TRUE(in.finished());
  }
  EXPECT_GT(usual, 100);
}

TEST_F(RowCodes, TheLearnerFindsWhichFieldsMove) {
  BookLearner learner;
  const auto observe = [&] {
    for (int i = 0; i < 500; ++i) {
      // x jumps now and then, and fuel drains evenly: the opposite of what their types suggest.
      const auto jump = [&](int chance) { return i % 20 == chance ? random.integer(-50, 50) : 0; };
      const Stored first{{.x = jump(0), .fuel = 103}};
      const Stored second{{.fuel = 100}};
      const Stored third{{.x = jump(1), .fuel = 97}};
      learner.observe(encoder, sighting(first, second), sighting(second, third), 1);
    }
  };
  const auto moves = [&](std::size_t leaf) { return encoder.book().leaves()[leaf].moving; };
  EXPECT_TRUE(moves(0) && !moves(3));

  std::vector<LeafCode> better;
  observe();
  EXPECT_FALSE(learner.improve(encoder, 1, better)) << "for one row, a book does not pay";
  observe();
  ASSERT_TRUE(learner.improve(encoder, 10'000, better));
  encoder.assign(better);
  EXPECT_TRUE(!moves(0) && moves(3));
  observe();
  EXPECT_FALSE(learner.improve(encoder, 10'000, better));
}

TEST(NumberCode, GivesTheCommonestNumbersTheFewestBits) {
  SizeCounts counts;
  for (int i = 0; i < 1000; ++i) counts.add(std::array{-1, -1, 0, -2}[i % 4]);
  counts.add(100'000);
  const NumberCode::Lengths lengths = counts.best_lengths(10);
  EXPECT_EQ(lengths, (NumberCode::Lengths{0, 2, 1, 0, 2}));

  const Buffer bytes{0b0'11'01'0};
  BitReader in{bytes};
  const NumberCode code{lengths};
  for (const int number : {-1, 0, -2, -1}) EXPECT_EQ(code.read(in), number);
}

TEST(NumberCode, RefusesAPatternThatItLacks) {
  const Buffer bytes{0b11};
  BitReader in{bytes};
  NumberCode{{0, 1, 2}}.read(in);
  EXPECT_FALSE(in.ok());
}

TEST(SlotSet, ListsItsSlotsAtAnyDensity) {
  Random random{3};
  for (const double density : {0.0, 0.03, 0.5, 0.95, 1.0}) {
    SlotSet set;
    set.reset(1000);
    std::vector<RowPlace> expected;
    for (Slot slot = 0; slot < 1000; ++slot) {
      if (!random.chance(density)) continue;
      set.add(slot);
      expected.push_back(place_of(2, slot));
    }
    std::vector<RowPlace> listed(expected.size() + SlotSet::overrun);
    listed.resize(static_cast<std::size_t>(set.list(place_of(2), listed.data()) - listed.data()));
    EXPECT_EQ(listed, expected);
  }
}

TEST(Baselines, RecallEveryViewThatIsAcknowledged) {
  GameInfo game;
  game.tables.assign(3, TableInfo{layout_of<Row>(), {}});
  const Sections sections{game};
  Baselines baselines{sections};
  Comparison found;
  Random random{4};
  std::vector<std::vector<RowPlace>> views;
  std::set<RowPlace> view;
  for (SnapshotNumber snapshot = 0; snapshot < 2000; ++snapshot) {
    for (int turns = random.integer(0, 12); turns > 0; --turns) {
      const RowPlace place = place_of(1, static_cast<Slot>(random.integer(0, 99)));
      if (view.erase(place) == 0) view.insert(place);
    }
    const std::vector<RowPlace>& rows = views.emplace_back(view.begin(), view.end());
    baselines.note_destroyed(snapshot, {});
    baselines.compare(snapshot, rows, random.chance(0.2), found);

    // The items must tell of exactly the baseline's rows, and of exactly the view's.
    std::vector<RowPlace> before;
    std::vector<RowPlace> now;
    for (const Item& item : std::span{found.items}.subspan(1)) {
      if (item.kind == Item::Kind::left) before.push_back(item.place);
      for (std::uint32_t i = 0; i < item.count && item.kind != Item::Kind::left; ++i) {
        now.push_back(rows[item.first + i]);
        if (item.kind == Item::Kind::update) before.push_back(now.back());
      }
    }
    const std::int32_t age = found.items[0].age;
    ASSERT_EQ(now, rows);
    ASSERT_EQ(before,
              age > 0 ? views[static_cast<std::size_t>(snapshot - age)] : std::vector<RowPlace>{});

    const SentPart part{.sequence = snapshot, .snapshot = snapshot, .end = sections.end};
    baselines.record(snapshot, rows, true, {&part, 1}, found);
    if (snapshot % 200 < 150) baselines.acknowledge(snapshot - random.integer(0, 8));
  }
}

TEST(RowGrid, FindsWhatBruteForceFinds) {
  Random random{2};
  for (int round = 0; round < 200; ++round) {
    const int reach = 1 << random.integer(3, 30);
    std::vector<RowGrid::Point> points(static_cast<std::size_t>(random.integer(0, 600)));
    RowGrid grid;
    for (Slot slot = 0; slot < points.size(); ++slot) {
      points[slot] = {random.integer(-reach, reach), random.integer(-reach, reach), slot};
      grid.add(points[slot]);
    }
    for (int query = 0; query < 10; ++query) {
      GridBox box{.low_x = random.integer(-reach, reach), .low_y = random.integer(-reach, reach)};
      box.high_x = box.low_x + (random.integer(0, reach) >> random.integer(0, 3));
      box.high_y = box.low_y + (random.integer(0, reach) >> random.integer(0, 3));
      SlotSet found;
      found.reset(points.size());
      grid.find(box, found);
      for (const auto& [x, y, slot] : points) {
        ASSERT_EQ(found.has(slot),
                  x >= box.low_x && x <= box.high_x && y >= box.low_y && y <= box.high_y);
      }
    }
  }
}

}  // namespace
}  // namespace tandem::detail
