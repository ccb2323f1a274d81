#include <tandem/replica/server/traffic_meter.hpp>

namespace tandem::detail {

TrafficMeter::TrafficMeter(const GameInfo& game) {
  for (const TableInfo& table : game.tables) {
    tables_.push_back({std::vector<std::uint64_t>(table.bulk ? 0 : table.layout->leaves.size())});
  }
}

void TrafficMeter::sample(std::span<CodeCache> codes, std::span<const RowPlace> rows,
                          std::span<const Item> items, std::uint64_t weight) {
  using enum Item::Kind;
  for (const Item& item : items) {
    if (item.kind == update) {
      for (const RowPlace place : rows.subspan(item.first, item.count)) {
        sample_update(codes[section_of(place)], slot_of(place), item.age, weight);
      }
    } else if (item.kind == entered || item.kind == destroyed || item.kind == fleeting) {
      CodeCache& cache = codes[section_of(item.place)];
      const Slot slot = slot_of(item.place);
      const Code code = item.kind == entered
                            ? cache.whole(slot)
                            : cache.last_words(slot, item.kind == fleeting ? 0 : item.age);
      tables_[cache.section().table].whole_rows += code.length() * weight;
    }
  }
}

void TrafficMeter::sample_update(CodeCache& codes, Slot slot, std::int64_t age,
                                 std::uint64_t weight) {
  if (codes.ledger().unchanged(slot, age)) return;
  const Code code = codes.delta(slot, age);
  if (code.foreseen()) return;
  code_.clear();
  codes.append(code, code_);
  BitReader in{code_.data()};
  const Section& section = codes.section();
  Table& table = tables_[section.table];
  bits_.assign(section.leaves.size(), 0);
  if (!RowCode{section, codes.books().encoder().book()}.measure_delta(in, age, bits_.data())) {
    table.whole_rows += code.length() * weight;
    return;
  }
  for (std::size_t i = 0; i < bits_.size(); ++i) {
    (i < table.leaves.size() ? table.leaves[i] : table.whole_rows) += bits_[i] * weight;
  }
}

}  // namespace tandem::detail
