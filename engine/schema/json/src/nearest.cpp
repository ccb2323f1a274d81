#include <tandem/schema/detail/nearest.hpp>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace tandem::detail {
namespace {

/// Bounds the work. No declared name comes near it.
constexpr std::size_t max_compared_bytes = 128;

bool same_letter(char a, char b) {
  return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

/// Levenshtein's, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (same_letter(letter, b[i - 1]) ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string_view nearest_choice(std::string_view word, std::span<const std::string_view> choices) {
  if (choices.empty()) return {};
  word = word.substr(0, max_compared_bytes);
  return *std::ranges::min_element(choices, {}, [word](std::string_view choice) {
    const std::size_t distance = edit_distance(word, choice);
    // People drop parts of long names: "timeout" means "timeout_seconds", however far apart.
    const bool part = word.size() >= 4 && choice.find(word) != std::string_view::npos;
    return std::pair(part ? std::min<std::size_t>(distance, 2) : distance, distance);
  });
}

}  // namespace tandem::detail
