#include <tandem/core/maths.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace tandem::maths {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// 1 / (first + step × i)!, for Taylor series.
template <std::size_t Count>
constexpr std::array<double, Count> inverse_factorials(int first, int step) {
  std::array<double, Count> terms{};
  double factorial = 1;
  int reached = 0;
  for (std::size_t i = 0; i < Count; ++i) {
    while (reached < first + (step * static_cast<int>(i))) factorial *= ++reached;
    terms[i] = 1 / factorial;
  }
  return terms;
}

/// 1, 1/3, 1/5, ...: the series of both atan and atanh.
constexpr auto inverse_odds = [] {
  std::array<double, 12> terms{};
  for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = 1 / static_cast<double>((2 * i) + 1);
  return terms;
}();

template <std::size_t Count>
double polynomial(const std::array<double, Count>& terms, double x) {
  double sum = 0;
  for (std::size_t i = Count; i > 0; --i) sum = (sum * x) + terms[i - 1];
  return sum;
}

/// For x in [0, 1]. Halving the angle twice makes the series short.
double small_atan(double x) {
  for (int i = 0; i < 2; ++i) x /= 1 + std::sqrt(1 + (x * x));
  return 4 * x * polynomial(inverse_odds, -x * x);
}

double power_of_two(std::int64_t exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

double whole_power(double base, int exponent) {
  double result = 1;
  for (int rest = std::abs(exponent); rest > 0; rest /= 2) {
    if (rest % 2 == 1) result *= base;
    base *= base;
  }
  return exponent < 0 ? 1 / result : result;
}

}  // namespace

SineAndCosine sin_cos(double radians) {
  if (std::isnan(radians) || std::abs(radians) > 1e15) radians = 0;
  // pi/2 in two parts. The first has so few bits that its multiples are exact.
  constexpr double quarter_high = 0x1.921fb544p0;
  constexpr double quarter_low = 0x1.0b4611a626331p-34;
  const double quarters = std::floor((radians * (2 / pi)) + 0.5);
  const double x = (radians - (quarters * quarter_high)) - (quarters * quarter_low);
  static constexpr auto sine_terms = inverse_factorials<9>(1, 2);
  static constexpr auto cosine_terms = inverse_factorials<9>(0, 2);
  const double sine = x * polynomial(sine_terms, -x * x);
  const double cosine = polynomial(cosine_terms, -x * x);
  // Looked up, as a processor cannot predict the quadrant.
  const std::array<double, 5> turned{sine, cosine, -sine, -cosine, sine};
  const auto quadrant = static_cast<std::size_t>(static_cast<std::int64_t>(quarters) & 3);
  return {turned[quadrant], turned[quadrant + 1]};
}

double sin(double radians) { return sin_cos(radians).sine; }
double cos(double radians) { return sin_cos(radians).cosine; }

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y) || (x == 0 && y == 0)) return 0;
  const double across = std::abs(x);
  const double up = std::abs(y);
  double angle = pi / 4;
  if (up < across) angle = small_atan(up / across);
  if (up > across) angle = (pi / 2) - small_atan(across / up);
  if (x < 0) angle = pi - angle;
  return y < 0 ? -angle : angle;
}

double exp(double x) {
  if (std::isnan(x) || x < -746) return 0;
  if (x > 710) return infinity;
  // ln 2 in two parts, like pi/2 above.
  constexpr double ln2_high = 0x1.62e42feep-1;
  constexpr double ln2_low = 0x1.a39ef35793c76p-33;
  const double doublings = std::floor((x * std::numbers::log2e) + 0.5);
  const double rest = (x - (doublings * ln2_high)) - (doublings * ln2_low);
  static constexpr auto terms = inverse_factorials<14>(0, 1);
  // In two factors, as the whole power may be out of a double's range when the result is not.
  const auto count = static_cast<std::int64_t>(doublings);
  return polynomial(terms, rest) * power_of_two(count / 2) * power_of_two(count - (count / 2));
}

double log(double x) {
  if (std::isnan(x) || x <= 0) return -infinity;
  if (x == infinity) return x;
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  const double ratio = (mantissa - 1) / (mantissa + 1);
  return (2 * ratio * polynomial(inverse_odds, ratio * ratio)) + (exponent * std::numbers::ln2);
}

double pow(double base, double exponent) {
  if (std::isnan(base) || std::isnan(exponent)) return 0;
  const bool whole = std::floor(exponent) == exponent;
  if (whole && std::abs(exponent) <= 64) return whole_power(base, static_cast<int>(exponent));
  if (base < 0 && !whole) return 0;
  const double size = std::abs(base) == 1 ? 1 : exp(exponent * log(std::abs(base)));
  const bool odd = std::floor(exponent / 2) * 2 != exponent;
  return base < 0 && odd ? -size : size;
}

}  // namespace tandem::maths
