#include <gtest/gtest.h>

#include <vector>

#include <tandem/core/random.hpp>
#include <tandem/replica/server/book_learner.hpp>
#include <tandem/replica/server/row_grid.hpp>
#include <tandem/replica/wire/row_code.hpp>
#include <tandem/schema/fields.hpp>

namespace tandem::detail {
namespace {

struct Row {
  Real<-1000, 1000, 16> x;
  Angle<6> heading;
  Int<-2'147'483'648, 2'147'483'647> wide;
  Int<0, 200> fuel;
  bool flag = false;
  TANDEM_FIELDS(x, heading, wide, fuel, flag)
};

class RowCodes : public testing::Test {
 protected:
  using State = std::vector<std::int32_t>;

  State random_state() {
    State state(2 * count);
    for (std::size_t i = 0; i < count; ++i) {
      const Leaf& leaf = section.leaves[i];
      state[i] = random.integer(leaf.min, leaf.max);
      if (!book.leaves()[i].moving) continue;
      state[count + i] = rate_between(leaf, random.integer(leaf.min, leaf.max), state[i]);
    }
    return state;
  }

  void shuffle_book() {
    std::vector<LeafCode> codes = book.leaves();
    const auto order = [&] { return static_cast<std::uint8_t>(random.integer(0, 15)); };
    for (const std::uint32_t i : section.tunable) {
      codes[i] = {.moving = random.chance(0.5),
                  .hot = random.chance(0.5),
                  .change_order = order(),
                  .residual_order = order(),
                  .rate_order = order()};
    }
    book.assign(codes);
  }

  TableInfo table{layout_of<Row>(), {}};
  Section section{table, 2, true};
  std::size_t count = section.leaves.size();
  CodeBook book{section};
  Random random{1};
};

TEST_F(RowCodes, AnyStateFollowsFromAnyBaselineUnderAnyBook) {
  for (int round = 0; round < 5000; ++round) {
    const State base = random_state();
    shuffle_book();
    const State state = random_state();
    const int age = random.integer(1, 4);
    const Id id = Id::in(static_cast<Id::Space>(round % 4), random.bits());

    BitWriter out;
    book.write(section, out);
    const RowCode code{section, book};
    const std::size_t start = out.size();
    if (code.write_delta(base.data(), state.data(), age, out) == RowCode::Fit::needs_whole) {
      ASSERT_EQ(age, 1);
      out.truncate(start);
      code.write_escape(state.data(), out);
    }
    code.write_id(id, state.data(), 1000, out);

    BitReader in{out.data()};
    CodeBook received{section};
    received.read(section, in);
    const RowCode decode{section, received};
    State decoded(state.size());
    decode.read_delta(in, base.data(), age, decoded.data());
    ASSERT_EQ(decoded, state);
    ASSERT_EQ(decode.read_id(in, decoded.data(), 1000), id);
    ASSERT_TRUE(in.finished());
  }
}

TEST_F(RowCodes, TheLearnerFindsWhichFieldsMove) {
  BookLearner learner{section};
  for (int i = 0; i < 500; ++i) {
    State base(2 * count);
    State state(2 * count);
    // x is noise, and fuel drains evenly: the opposite of what their types suggest.
    base[count] = random.integer(-50, 50);
    state[0] = state[count] = i % 20 == 0 ? random.integer(-50, 50) : 0;
    base[3] = 100;
    state[3] = 97;
    base[count + 3] = state[count + 3] = -3;
    learner.observe(base.data(), state.data(), 1);
  }
  CodeBook better{section};
  ASSERT_TRUE(learner.improve(book, better));
  EXPECT_EQ(book.moving(), std::vector<std::uint32_t>{0});
  EXPECT_EQ(better.moving(), std::vector<std::uint32_t>{3});
  EXPECT_FALSE(learner.improve(better, book));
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
