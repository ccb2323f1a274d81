#pragma once

#include <cstdint>
#include <vector>

#include <tandem/replica/server/row_encoder.hpp>
#include <tandem/replica/server/size_counts.hpp>

namespace tandem::detail {

/// Watches a sample of a section's rows, and finds the code book that would have sent them in the
/// fewest bits. It is how a game gets extrapolation without saying which of its fields move.
class BookLearner {
 public:
  /// Two sightings of a row, both with rates.
  void observe(const RowEncoder& current, const Sighting& base, const Sighting& now,
               std::int64_t age);
  /// The same for a row that was at rest, and still is.
  void observe_rest(const Section& section, std::int64_t age);
  /// In place of a difference, a row was sent whole.
  void observe_whole() { whole_samples_ += 1; }

  /// Fills in `better` and says so, if that clearly saves more than it costs to send. A viewer is
  /// expected to get about `rows` by it.
  bool improve(const RowEncoder& current, float rows, std::vector<LeafCode>& better);

 private:
  /// Of one tunable leaf. Samples that would not surprise a code are left out, and only counted.
  struct Sizes {
    SizeCounts still_change;
    SizeCounts rate_change, residual;
    SizeCounts rate;
    SizeCounts wild_change, wild_residual;  ///< Of a hot leaf, in rows that the book did not cover.
  };

  /// What the choice for one leaf depends on.
  struct Prices {
    float exception;
    float wild;
  };

  void count_sample(const Section& section, std::int64_t age);
  const SizeCounts& changes(const Sizes& sizes, const LeafCode& code) const;
  float cost(const Sizes& sizes, const LeafCode& code, const Prices& prices) const;
  LeafCode fit(const Sizes& sizes, const LeafCode& was, bool moving, bool hot,
               const Prices& prices) const;
  LeafCode choose(const Sizes& sizes, const LeafCode& was, bool may_be_hot,
                  const Prices& prices) const;
  float count_marks(const Section& section, const std::vector<LeafCode>& codes) const;
  float cost(const Section& section, const std::vector<LeafCode>& codes, Prices prices) const;
  void fade();

  std::vector<Sizes> sizes_;
  float samples_ = 0;
  float new_samples_ = 0;  ///< Since the last attempt to improve.
  float whole_samples_ = 0;
  float aged_samples_ = 0;  ///< Those whose baseline was more than one snapshot old.
};

}  // namespace tandem::detail
