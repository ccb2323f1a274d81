#include <tandem/replica/server/budget.hpp>

#include <algorithm>

namespace tandem::detail {
namespace {

/// Estimates of the tokens around a row that is sent among held ones, and around an entry.
constexpr std::uint32_t update_overhead_bits = 16;
constexpr std::uint32_t entry_overhead_bits = 24;
constexpr std::uint32_t removal_bits = 16;
constexpr int longest_rebuild_seconds = 10;

double remoteness(const CodeCache& codes, Slot slot, Vec focus) {
  const Ledger& ledger = codes.ledger();
  return ledger.info().placed() ? distance(ledger.place(slot), focus) : 0;
}

void separate_rows(std::vector<Item>& items, std::span<const RowPlace> rows) {
  std::size_t unread = items.size();
  std::size_t total = 0;
  for (const Item& item : items) total += item.count;
  items.resize(total);
  // From the back, so that it can be done in place.
  while (unread > 0) {
    const Item item = items[--unread];
    for (std::uint32_t i = item.count; i-- > 0;) {
      items[--total] = {i > 0 ? rows[item.first + i] : item.place, item.kind, item.age,
                        item.first + i};
    }
  }
}

}  // namespace

std::size_t Budget::find_candidates(std::vector<Item>& items, const Situation& situation) {
  candidates_.clear();
  std::size_t fixed_bits = 0;
  double farthest = 1e-9;
  for (std::size_t i = 0; i < items.size(); ++i) {
    Item& item = items[i];
    if (item.kind != Item::Kind::update && item.kind != Item::Kind::entered) {
      fixed_bits += removal_bits * (item.kind == Item::Kind::left ? 1 : 4);
      continue;
    }
    CodeCache& codes = situation.codes[section_of(item.place)];
    const Slot slot = slot_of(item.place);
    const bool entry = item.kind == Item::Kind::entered;
    if (!entry && !codes.section().exact && codes.ledger().unchanged(slot, item.age)) {
      item.kind = Item::Kind::held;  // The client has it as it is.
      continue;
    }
    const std::uint32_t bits = entry ? codes.whole(slot).length() + entry_overhead_bits
                                     : codes.delta(slot, item.age).length();
    if (codes.section().exact) {
      fixed_bits += bits;
      continue;
    }
    const double away = remoteness(codes, slot, situation.focus);
    farthest = std::max(farthest, away);
    const bool already_sent = entry && std::binary_search(situation.last_sent.begin(),
                                                          situation.last_sent.end(), item.place);
    candidates_.push_back({i, static_cast<float>(away), bits, already_sent});
  }

  // Each gains from 1, at the edge of the view, to 3 at its focus; double for an entry.
  auto waited = waiting_.begin();
  for (Candidate& candidate : candidates_) {
    const Item& item = items[candidate.item];
    const double weight = situation.codes[section_of(item.place)].ledger().info().priority *
                          (item.kind == Item::Kind::entered ? 2 : 1);
    candidate.priority = static_cast<float>(weight * (3 - (2 * candidate.priority / farthest)));
    while (waited != waiting_.end() && waited->place < item.place) ++waited;
    if (waited != waiting_.end() && waited->place == item.place)
      candidate.priority += waited->priority;
  }
  return fixed_bits;
}

void Budget::apply(std::vector<Item>& items, const Situation& situation) {
  separate_rows(items, situation.rows);
  std::size_t bits = find_candidates(items, situation);
  std::size_t all_bits = bits;
  for (const Candidate& candidate : candidates_) all_bits += candidate.bits;
  waiting_.clear();
  if (all_bits <= situation.bits) {
    rebuilding_snapshots_ = 0;
    return;
  }

  // An entry is repeated until it is acknowledged, or the client would think that the row had left.
  std::sort(candidates_.begin(), candidates_.end(), [](const Candidate& a, const Candidate& b) {
    if (a.already_sent != b.already_sent) return a.already_sent;
    return a.priority != b.priority ? a.priority > b.priority : a.item < b.item;
  });
  // What cannot wait must not starve the rest.
  bits = std::min(bits, situation.bits * 3 / 4);
  bool any_withheld = false;
  for (const Candidate& candidate : candidates_) {
    bits += candidate.bits + update_overhead_bits;
    if (bits <= situation.bits || &candidate == candidates_.data()) continue;
    Item& item = items[candidate.item];
    item.kind = item.kind == Item::Kind::entered ? Item::Kind::withheld : Item::Kind::held;
    any_withheld |= item.kind == Item::Kind::withheld;
    waiting_.push_back({item.place, candidate.priority});
    if (candidate.already_sent) {
      rebuilding_snapshots_ = longest_rebuild_seconds * situation.snapshot_rate;
    }
  }
  rebuilding_snapshots_ = any_withheld ? std::max(rebuilding_snapshots_ - 1, 0) : 0;
  std::sort(waiting_.begin(), waiting_.end(),
            [](const Waiting& a, const Waiting& b) { return a.place < b.place; });
}

}  // namespace tandem::detail
