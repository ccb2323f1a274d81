#include <tandem/replica/server/book_learner.hpp>

#include <algorithm>
#include <numeric>

#include <tandem/replica/wire/row_code.hpp>

namespace tandem::detail {

void BookLearner::Sizes::add(std::int64_t value) {
  counts[std::min<std::size_t>(bits_for(zigzag(value)), counts.size() - 1)] += 1;
}

float BookLearner::Sizes::total() const {
  return std::accumulate(counts.begin(), counts.end(), 0.0F);
}

float BookLearner::Sizes::cost(unsigned order, float zeros) const {
  float bits = zeros * static_cast<float>(number_bits(0, order));
  for (std::size_t length = 0; length < counts.size(); ++length) {
    if (counts[length] == 0) continue;
    // The smallest and the largest number of this length stand for all of them.
    const std::uint64_t largest = (std::uint64_t{1} << length) - 1;
    const unsigned both = number_bits((largest + 1) / 2, order) + number_bits(largest, order);
    bits += counts[length] * static_cast<float>(both) / 2;
  }
  return bits;
}

std::uint8_t BookLearner::Sizes::best_order(float zeros) const {
  std::uint8_t best = 0;
  float least = cost(0, zeros);
  for (std::uint8_t order = 1; order <= LeafCode::max_order; ++order) {
    const float bits = cost(order, zeros);
    // Orders 0 and 1 may tie on the way down.
    if (bits > least && order > best + 1) break;
    if (bits >= least) continue;
    best = order;
    least = bits;
  }
  return best;
}

void BookLearner::count_sample(std::int64_t age) {
  tallies_.resize(section_->tunable.size());
  fitted_.reserve(section_->leaves.size());
  samples_ += 1;
  aged_samples_ += age > 1 ? 1 : 0;
}

void BookLearner::observe_rest(std::int64_t age) {
  count_sample(age);
  resting_samples_ += 1;
}

void BookLearner::observe(const std::int32_t* base, const std::int32_t* state, std::int64_t age) {
  count_sample(age);
  const std::size_t count = section_->leaves.size();
  for (std::size_t t = 0; t < tallies_.size(); ++t) {
    const std::uint32_t i = section_->tunable[t];
    const Leaf& leaf = section_->leaves[i];
    Tally& tally = tallies_[t];
    if (base[i] != state[i]) tally.still_change.add(difference(leaf, base[i], state[i]));

    const std::int64_t change = std::int64_t{state[count + i]} - base[count + i];
    const std::int32_t expected = confine(leaf, extrapolate(base[i], base[count + i], change, age));
    const std::int64_t residual = difference(leaf, expected, state[i]);
    tally.rate.add(state[count + i]);
    if (change == 0 && residual == 0) continue;
    tally.rate_change.add(change);
    if (age > 1) tally.residual.add(residual);
  }
}

float BookLearner::cost(const Tally& tally, const LeafCode& code, unsigned index_bits) const {
  const Sizes& change = code.moving ? tally.rate_change : tally.still_change;
  float bits = code.hot ? change.cost(code.change_order, samples_ - change.total())
                        : change.cost(code.change_order, 0) +
                              (change.total() * static_cast<float>(1 + index_bits));
  if (!code.moving) return bits;
  // A row that is sent whole has its rates.
  bits += tally.rate.cost(code.rate_order, resting_samples_) * whole_samples_ / samples_;
  const float unsurprising = code.hot ? aged_samples_ - tally.residual.total() : 0;
  return bits + tally.residual.cost(code.residual_order, unsurprising);
}

LeafCode BookLearner::fit(const Tally& tally, bool moving, bool hot) const {
  const Sizes& change = moving ? tally.rate_change : tally.still_change;
  LeafCode code{.moving = moving,
                .hot = hot,
                .change_order = change.best_order(hot ? samples_ - change.total() : 0)};
  if (!moving) return code;
  code.residual_order = tally.residual.best_order(hot ? aged_samples_ - tally.residual.total() : 0);
  code.rate_order = tally.rate.best_order(resting_samples_);
  return code;
}

bool BookLearner::improve(const CodeBook& current, CodeBook& better) {
  constexpr float fewest_samples = 24;
  if (samples_ < fewest_samples) return false;

  fitted_ = current.leaves();
  float current_bits = samples_;
  float saved_bits = 0;
  for (std::size_t t = 0; t < tallies_.size(); ++t) {
    const Tally& tally = tallies_[t];
    LeafCode& chosen = fitted_[section_->tunable[t]];
    const float before = cost(tally, chosen, current.cold_index_bits());
    float least = before;
    // A leaf that has not changed teaches nothing about how it will, but that its rate is 0.
    if (chosen.moving && tally.still_change.total() == 0) {
      chosen.rate_order = 0;
      least = cost(tally, chosen, current.cold_index_bits());
    }
    for (int choice = 0; choice < 4 && (chosen.hot || tally.still_change.total() > 0); ++choice) {
      LeafCode code = fit(tally, (choice & 1) != 0, (choice & 2) != 0);
      if (tally.still_change.total() == 0) code.moving = chosen.moving;
      const float bits = cost(tally, code, current.cold_index_bits());
      if (bits >= least) continue;
      least = bits;
      chosen = code;
    }
    current_bits += before;
    saved_bits += before - least;
  }

  // Old samples fade, so that the book follows the game.
  constexpr float kept = 0.75F;
  samples_ *= kept;
  aged_samples_ *= kept;
  whole_samples_ *= kept;
  resting_samples_ *= kept;
  for (Tally& tally : tallies_) {
    for (Sizes* sizes : {&tally.still_change, &tally.rate_change, &tally.residual, &tally.rate}) {
      for (float& count : sizes->counts) count = count > 0.01F ? count * kept : 0;
    }
  }

  const float sending_bits = 32 * static_cast<float>(tallies_.size());
  if (saved_bits < std::max(current_bits / 50, sending_bits)) return false;
  better.assign(fitted_);
  return true;
}

}  // namespace tandem::detail
