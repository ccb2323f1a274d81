#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <tandem/replica/wire/code_book.hpp>

namespace tandem::detail {

/// Watches a sample of a section's rows, and finds the code book that would have sent them in the
/// fewest bits. It is how a game gets extrapolation without saying which of its fields move.
class BookLearner {
 public:
  explicit BookLearner(const Section& section) : section_(&section) {}

  /// Two states of a row, with the rates of all its leaves.
  void observe(const std::int32_t* base, const std::int32_t* state, std::int64_t age);
  /// The same for a row that was at rest, and still is.
  void observe_rest(std::int64_t age);

  /// A row was sent whole. `share` of all codes are observed.
  void observe_whole(float share) { whole_samples_ += share; }

  /// Fills in `better` and says so, if a change saves clearly more than it costs to send.
  bool improve(const CodeBook& current, CodeBook& better);

 private:
  /// How often a number of each bit length occurred.
  struct Sizes {
    std::array<float, 24> counts{};

    void add(std::int64_t value);
    float total() const;
    /// With that many more zeros.
    float cost(unsigned order, float zeros) const;
    std::uint8_t best_order(float zeros) const;
  };

  /// Samples that would surprise a code are in its sizes; the others are only counted.
  struct Tally {
    Sizes still_change;
    Sizes rate_change, residual, rate;
  };

  void count_sample(std::int64_t age);
  float cost(const Tally& tally, const LeafCode& code, unsigned index_bits) const;
  LeafCode fit(const Tally& tally, bool moving, bool hot) const;

  const Section* section_;
  std::vector<Tally> tallies_;  ///< Per tunable leaf.
  std::vector<LeafCode> fitted_;
  float samples_ = 0;
  float resting_samples_ = 0;  ///< Their rates of 0 are in no tally.
  float whole_samples_ = 0;
  float aged_samples_ = 0;  ///< Those whose baseline was more than one snapshot old.
};

}  // namespace tandem::detail
