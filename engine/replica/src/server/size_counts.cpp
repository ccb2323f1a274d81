#include <tandem/replica/server/size_counts.hpp>

#include <algorithm>
#include <limits>
#include <numeric>

#include <tandem/replica/wire/code_book.hpp>

namespace tandem::detail {
namespace {

using Lengths = NumberCode::Lengths;
using Weights = std::array<float, NumberCode::symbols>;

/// Huffman's code. A symbol that weighs anything counts as at least `least_weight`.
Lengths huffman_lengths(const Weights& weights, float least_weight) {
  struct Tree {
    float weight;
    std::uint32_t symbols;
  };
  std::array<Tree, NumberCode::symbols> trees{};
  Tree* end = trees.data();
  for (unsigned symbol = 0; symbol < weights.size(); ++symbol) {
    if (weights[symbol] > 0) *end++ = {std::max(weights[symbol], least_weight), 1U << symbol};
  }
  const auto take_lightest = [&] {
    std::swap(*std::ranges::min_element(trees.data(), end, {}, &Tree::weight), end[-1]);
    return *--end;
  };

  Lengths lengths{};
  do {
    Tree joined = take_lightest();
    if (end > trees.data()) {
      const Tree other = take_lightest();
      joined = {joined.weight + other.weight, joined.symbols | other.symbols};
    }
    for (std::uint32_t left = joined.symbols; left != 0; left &= left - 1)
      ++lengths[static_cast<std::size_t>(std::countr_zero(left))];
    *end++ = joined;
  } while (end > trees.data() + 1);
  return lengths;
}

Lengths shortest_lengths(const Weights& weights) {
  float least_weight = std::accumulate(weights.begin(), weights.end(), 0.0F) / 128;
  for (;; least_weight *= 2) {
    const Lengths lengths = huffman_lengths(weights, least_weight);
    if (std::ranges::max(lengths) <= NumberCode::longest) return lengths;
  }
}

}  // namespace

void SizeCounts::add(std::int64_t number) {
  counts_[std::min<std::size_t>(NumberCode::symbol_of(zigzag(number)), counts_.size() - 1)] += 1;
}

void SizeCounts::fade(float kept) {
  for (float& count : counts_) count = count > 0.05F ? count * kept : 0;
}

float SizeCounts::total() const { return std::accumulate(counts_.begin(), counts_.end(), 0.0F); }

SizeCounts SizeCounts::filled_to(float count) const {
  SizeCounts filled = *this;
  // Less than this is an error of rounding.
  if (const float zeros = count - total(); zeros > 0.1F) filled.counts_[NumberCode::zero] += zeros;
  return filled;
}

SizeCounts SizeCounts::beyond(const Lengths& lengths) const {
  SizeCounts rest = *this;
  if (lengths == Lengths{}) rest.counts_[NumberCode::zero] = 0;
  for (unsigned symbol = 0; symbol < lengths.size(); ++symbol) {
    if (lengths[symbol] > 0) rest.counts_[symbol] = 0;
  }
  return rest;
}

float SizeCounts::cost(unsigned order) const {
  float bits = 0;
  for (unsigned symbol = NumberCode::zero; symbol < counts_.size(); ++symbol) {
    if (counts_[symbol] == 0) continue;
    // The least and the greatest number of a symbol stand for all of them.
    const unsigned both = number_bits(NumberCode::least_of(symbol), order) +
                          number_bits(NumberCode::least_of(symbol + 1) - 1, order);
    bits += counts_[symbol] * static_cast<float>(both) / 2;
  }
  return bits;
}

std::uint8_t SizeCounts::best_order() const {
  std::uint8_t best = 0;
  float least = cost(0);
  for (std::uint8_t order = 1; order <= LeafCode::max_order && least > 0; ++order) {
    const float bits = cost(order);
    // Orders 0 and 1 may tie on the way down.
    if (bits > least && order > best + 1) break;
    if (bits >= least) continue;
    best = order;
    least = bits;
  }
  return best;
}

float SizeCounts::cost(const Lengths& lengths, float penalty) const {
  const bool only_zero = lengths == Lengths{};
  float bits = 0;
  for (unsigned symbol = NumberCode::zero + (only_zero ? 1 : 0); symbol < counts_.size();
       ++symbol) {
    const bool covered = symbol < lengths.size() && lengths[symbol] > 0;
    bits += counts_[symbol] * (static_cast<float>(NumberCode::plain_bits(symbol)) +
                               (covered ? static_cast<float>(lengths[symbol]) : penalty));
  }
  return bits;
}

Lengths SizeCounts::best_lengths(float penalty, float marks) const {
  Lengths best = marks > 0 ? CodeBook::plain_lengths : Lengths{};
  const auto cost_of = [&](const Lengths& lengths) {
    return cost(lengths, penalty) + (marks * static_cast<float>(lengths[NumberCode::mark]));
  };
  float least = cost_of(best);
  // Leaving the large, rare numbers out shortens the codes of the others.
  Weights weights{marks};
  for (unsigned last = NumberCode::zero; last < weights.size(); ++last) {
    weights[last] = counts_[last];
    if (weights[last] == 0) continue;
    const Lengths lengths = shortest_lengths(weights);
    const float bits = cost_of(lengths);
    if (bits >= least) continue;
    best = lengths;
    least = bits;
  }
  return best;
}

}  // namespace tandem::detail
