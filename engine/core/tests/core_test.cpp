#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <vector>

#include <tandem/core/bits.hpp>
#include <tandem/core/ids.hpp>
#include <tandem/core/random.hpp>

namespace tandem {
namespace {

using detail::BitReader;
using detail::BitWriter;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

TEST(Maths, AgreesWithTheCLibrary) {
  Random random{1};
  for (int i = 0; i < 20'000; ++i) {
    const double angle = random.real(-1e6, 1e6) * (i % 2 == 0 ? 1 : 1e-5);
    ASSERT_NEAR(maths::sin(angle), std::sin(angle), 1e-15) << angle;
    ASSERT_NEAR(maths::cos(angle), std::cos(angle), 1e-15) << angle;
    const Vec v = random.point(100);
    ASSERT_NEAR(maths::atan2(v.y, v.x), std::atan2(v.y, v.x), 2e-15);
    const double x = random.real(-700, 700);
    ASSERT_NEAR(maths::exp(x) / std::exp(x), 1, 1e-15) << x;
    ASSERT_NEAR(maths::log(std::exp(x)), x, 1e-12);
    const double base = random.real(0.001, 1000);
    const double power = random.real(-8, 8);
    ASSERT_NEAR(maths::pow(base, power) / std::pow(base, power), 1, 1e-13);
  }
}

TEST(Maths, GivesNoNaN) {
  for (const double x : {not_a_number, infinity, -infinity, 1e308, -1e308, 5e-324, 0.0, -1.0}) {
    EXPECT_FALSE(std::isnan(maths::sin(x) + maths::cos(x) + maths::exp(x))) << x;
    EXPECT_FALSE(std::isnan(maths::log(x)) || std::isnan(maths::sqrt(x))) << x;
    for (const double y : {not_a_number, infinity, -infinity, 0.0, 0.5, -3.0, 1e300}) {
      EXPECT_FALSE(std::isnan(maths::atan2(x, y))) << x << ' ' << y;
      EXPECT_FALSE(std::isnan(maths::pow(x, y))) << x << ' ' << y;
      EXPECT_TRUE(std::isfinite(length(unit({x, y})))) << x << ' ' << y;
    }
  }
  EXPECT_EQ(maths::pow(-2, 3), -8);
  EXPECT_EQ(maths::pow(2, -2), 0.25);
}

TEST(Bits, ReadWhatWasWritten) {
  Random random{2};
  struct Written {
    std::uint64_t value;
    unsigned size;
    bool fixed;
  };
  std::vector<Written> written;
  BitWriter piece;
  for (int i = 0; i < 5000; ++i) {
    const bool fixed = random.chance(0.5);
    const auto size = static_cast<unsigned>(random.integer(0, fixed ? 56 : 15));
    const auto width = fixed ? size : static_cast<unsigned>(random.integer(0, 62));
    const std::uint64_t value = detail::low_bits(random.bits(), width);
    const std::size_t before = piece.size();
    fixed ? piece.bits(value, size) : piece.number(value, size);
    ASSERT_EQ(piece.size() - before, fixed ? size : detail::number_bits(value, size));
    written.push_back({value, size, fixed});
  }
  BitWriter out;
  out.bits(0x7fff, 15);
  out.truncate(3);
  out.append(piece);

  BitReader in{out.data()};
  EXPECT_EQ(in.bits(3), 7U);
  for (const Written& w : written)
    ASSERT_EQ(w.fixed ? in.bits(w.size) : in.number(w.size), w.value);
  EXPECT_TRUE(in.finished());
}

TEST(Bits, ReadingTooFarFails) {
  const detail::Buffer zeros(20);
  BitReader endless_number{zeros};
  EXPECT_EQ(endless_number.number(), 0U);
  EXPECT_FALSE(endless_number.ok());

  const detail::Buffer one{0xff};
  BitReader short_one{one};
  EXPECT_EQ(short_one.bits(9), 0U);
  EXPECT_FALSE(short_one.ok());
}

TEST(Bits, WidenFindsTheNearestNumber) {
  EXPECT_EQ(detail::widen(2, 16, 65'530), 65'538);
  EXPECT_EQ(detail::widen(65'534, 16, 65'538), 65'534);
  EXPECT_EQ(detail::widen(65'535, 16, 0), -1);
}

TEST(Random, SipHashMatchesItsPublishedVector) {
  const detail::SecretKey key{0x0706050403020100, 0x0f0e0d0c0b0a0908};
  EXPECT_EQ(detail::sip_hash(key, 0x0706050403020100), 0x93f5f5799a932462);
}

TEST(Random, DrawsAreEven) {
  Random random{3};
  std::array<int, 6> counts{};
  for (int i = 0; i < 60'000; ++i) ++counts.at(static_cast<std::size_t>(random.integer(0, 5)));
  for (const int count : counts) EXPECT_NEAR(count, 10'000, 400);
}

TEST(Ids, KeysComeBackAndDoNotCollide) {
  for (const Cell cell : {Cell{0, 0}, Cell{-1, 5}, Cell{(1 << 30) - 1, -(1 << 30)}}) {
    EXPECT_EQ(Id::of(cell).cell(), cell);
  }
  EXPECT_EQ(Id::of(7U).key(), 7U);
  EXPECT_NE(Id::of(7U), Id::of(PlayerId{7}));
}

}  // namespace
}  // namespace tandem
