#include <tandem/replica/server/book_learner.hpp>

#include <algorithm>

namespace tandem::detail {
namespace {

constexpr float fewest_samples = 24;
/// With fewer, a code of its own would be fitted to chance.
constexpr float fewest_for_hot = 48;
constexpr float usual_mark_bits = 3;
/// A book travels until it is acknowledged.
constexpr float usual_repeats = 3;

}  // namespace

void BookLearner::count_sample(const Section& section, std::int64_t age) {
  sizes_.resize(section.tunable.size());
  samples_ += 1;
  new_samples_ += 1;
  aged_samples_ += age > 1 ? 1 : 0;
}

void BookLearner::observe_rest(const Section& section, std::int64_t age) {
  count_sample(section, age);
}

void BookLearner::observe(const RowEncoder& current, const Sighting& base, const Sighting& now,
                          std::int64_t age) {
  const Section& section = current.section();
  count_sample(section, age);
  const bool wild = current.is_wild(base, now, age);
  for (std::size_t t = 0; t < sizes_.size(); ++t) {
    const Probe& leaf = current.probes()[section.tunable[t]];
    Sizes& sizes = sizes_[t];
    const Surprise still = leaf.surprise_if_still(base, now);
    const Surprise moving = leaf.surprise_if_moving(base, now, age);
    if (still.any()) sizes.still_change.add(still.change);
    if (const std::int32_t rate = leaf.rate(now); rate != 0) sizes.rate.add(rate);
    if (moving.any()) sizes.rate_change.add(moving.change);
    if (moving.any() && age > 1) sizes.residual.add(moving.residual);
    if (!wild) continue;
    const LeafCode& code = current.book().leaves()[leaf.index];
    if (code.hot) sizes.wild_change.add((code.moving ? moving : still).change);
    if (code.hot && code.moving && age > 1) sizes.wild_residual.add(moving.residual);
  }
}

const SizeCounts& BookLearner::changes(const Sizes& sizes, const LeafCode& code) const {
  return code.moving ? sizes.rate_change : sizes.still_change;
}

float BookLearner::cost(const Sizes& sizes, const LeafCode& code, const Prices& prices) const {
  const SizeCounts& change = changes(sizes, code);
  // By how much an order is worse than the best, in the rows that are wild.
  const auto misfit = [](const SizeCounts& wild, unsigned order) {
    return wild.cost(order) - wild.cost(wild.best_order());
  };
  float bits = code.hot ? change.filled_to(samples_).cost(code.change_lengths, prices.wild) +
                              misfit(sizes.wild_change, code.change_order)
                        : change.cost(code.change_order) + (change.total() * prices.exception);
  if (!code.moving) return bits;
  // A row that is sent whole has its rates.
  bits += sizes.rate.filled_to(samples_).cost(code.rate_order) * whole_samples_ / samples_;
  if (!code.hot) return bits + sizes.residual.cost(code.residual_order);
  return bits + sizes.residual.filled_to(aged_samples_).cost(code.residual_lengths, prices.wild) +
         misfit(sizes.wild_residual, code.residual_order);
}

LeafCode BookLearner::fit(const Sizes& sizes, const LeafCode& was, bool moving, bool hot,
                          const Prices& prices) const {
  LeafCode code{.moving = moving, .hot = hot};
  const auto fit_number = [&](const SizeCounts& seen, float count, const SizeCounts& wild,
                              NumberCode::Lengths& lengths) {
    if (!hot) return seen.best_order();
    lengths = seen.filled_to(count).best_lengths(prices.wild);
    constexpr float enough = 4;
    const bool tried = was.hot && was.moving == moving && wild.total() >= enough;
    const SizeCounts rest = seen.beyond(lengths);
    return (tried ? wild : rest.total() > 0 ? rest : seen).best_order();
  };
  code.change_order =
      fit_number(changes(sizes, code), samples_, sizes.wild_change, code.change_lengths);
  if (!moving) return code;
  code.rate_order = sizes.rate.filled_to(samples_).best_order();
  if (aged_samples_ >= fewest_samples) {
    code.residual_order =
        fit_number(sizes.residual, aged_samples_, sizes.wild_residual, code.residual_lengths);
  } else {
    // A viewer whose link worsens needs them before any has been seen.
    code.residual_order = code.change_order;
    code.residual_lengths = code.change_lengths;
  }
  return code;
}

LeafCode BookLearner::choose(const Sizes& sizes, const LeafCode& was, bool may_be_hot,
                             const Prices& prices) const {
  if (sizes.still_change.total() == 0) {
    // A leaf that has not changed teaches nothing about how it will, but that its rate is 0.
    return {.moving = was.moving,
            .change_order = was.change_order,
            .residual_order = was.residual_order};
  }
  LeafCode best = fit(sizes, was, was.moving, false, prices);
  float least = cost(sizes, best, prices);
  const auto consider = [&](bool moving, bool hot) {
    const LeafCode code = fit(sizes, was, moving, hot, prices);
    const float bits = cost(sizes, code, prices);
    if (bits >= least) return;
    best = code;
    least = bits;
  };
  consider(!was.moving, false);
  for (const bool moving : {false, true}) {
    // A code of its own takes at least a bit in every row.
    const bool often = (moving ? sizes.rate_change : sizes.still_change).total() > samples_ / 10;
    if (may_be_hot && often) consider(moving, true);
  }
  return best;
}

float BookLearner::count_marks(const Section& section, const std::vector<LeafCode>& codes) const {
  float cold = 0;
  float wild = 0;
  for (std::size_t t = 0; t < sizes_.size(); ++t) {
    const LeafCode& code = codes[section.tunable[t]];
    const SizeCounts& change = changes(sizes_[t], code);
    if (!code.hot) cold += change.total();
    if (code.hot) wild = std::max(wild, change.beyond(code.change_lengths).total());
  }
  // Any row may need one, whatever the sample has shown.
  return cold + wild + 1;
}

float BookLearner::cost(const Section& section, const std::vector<LeafCode>& codes,
                        Prices prices) const {
  const auto lead = std::ranges::find(codes, true, &LeafCode::hot);
  const float mark_bits = lead == codes.end() ? 1.0F : lead->change_lengths[NumberCode::mark];
  prices.exception += mark_bits - usual_mark_bits;
  float bits = lead == codes.end() ? samples_ : 0;
  for (std::size_t t = 0; t < sizes_.size(); ++t)
    bits += cost(sizes_[t], codes[section.tunable[t]], prices);
  return bits;
}

bool BookLearner::improve(const RowEncoder& current, float rows, std::vector<LeafCode>& better) {
  if (new_samples_ < std::max(fewest_samples, samples_ / 5)) return false;
  const Section& section = current.section();
  const CodeBook& book = current.book();
  // In a wild row, each of the other hot leaves loses about a bit.
  const auto exception_bits = static_cast<float>(book.exception_bits());
  const Prices prices{.exception = usual_mark_bits + exception_bits,
                      .wild = 2 + exception_bits + static_cast<float>(book.hot().size())};

  better = book.leaves();
  std::size_t hot = 0;
  std::size_t lead = 0;
  for (std::size_t t = 0; t < sizes_.size(); ++t) {
    LeafCode& code = better[section.tunable[t]];
    code = choose(sizes_[t], code, hot < CodeBook::most_hot && samples_ >= fewest_for_hot, prices);
    if (code.hot && hot++ == 0) lead = t;
  }
  if (hot > 0) {
    LeafCode& code = better[section.tunable[lead]];
    code.change_lengths = changes(sizes_[lead], code)
                              .filled_to(samples_)
                              .best_lengths(prices.wild, count_marks(section, better));
  }

  const float before = cost(section, book.leaves(), prices);
  const float saved = before - cost(section, better, prices);
  const auto book_bits = static_cast<float>((10 * sizes_.size()) + (48 * hot));
  const bool worthwhile = saved > std::max(before / 64, book_bits / 2) &&
                          saved / samples_ * rows > usual_repeats * book_bits;
  for (std::size_t t = 0; worthwhile && t < sizes_.size(); ++t) {
    const std::uint32_t i = section.tunable[t];
    if (better[i].hot && better[i].moving == book.leaves()[i].moving) continue;
    sizes_[t].wild_change = sizes_[t].wild_residual = {};
  }
  fade();
  return worthwhile;
}

void BookLearner::fade() {
  // So that the book follows the game.
  constexpr float kept = 0.75F;
  new_samples_ = 0;
  samples_ *= kept;
  aged_samples_ *= kept;
  whole_samples_ *= kept;
  for (Sizes& sizes : sizes_) {
    for (SizeCounts* counts : {&sizes.still_change, &sizes.rate_change, &sizes.residual,
                               &sizes.rate, &sizes.wild_change, &sizes.wild_residual})
      counts->fade(kept);
  }
}

}  // namespace tandem::detail
