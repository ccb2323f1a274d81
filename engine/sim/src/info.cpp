#include <tandem/sim/detail/info.hpp>

#include <algorithm>
#include <tuple>

#include <tandem/core/random.hpp>

namespace tandem::detail {

TableInfo::TableInfo(const Layout& row_layout, const TablePolicy& policy)
    : TablePolicy(policy), layout(&row_layout) {
  std::size_t bits = 0;
  for (const Leaf& leaf : layout->leaves) {
    bits += std::max<std::size_t>(leaf.bits, 2);
    if (leaf.kind == Kind::timer) timers.push_back(&leaf);
    if (leaf.kind == Kind::player) players.push_back(&leaf);
  }
  bulk = bits > max_snapshot_row_bits;

  std::size_t first_leaf = 0;
  for (const Node& field : layout->root.children) {
    const bool named = field.name == "pos" || field.name == "position";
    if (named && field.children.size() >= 2 && field.children[0].name == "x" &&
        field.children[1].name == "y") {
      position = &layout->leaves[first_leaf];
    }
    first_leaf += field.leaf_count;
  }
}

Vec TableInfo::place(Id id, const void* row) const {
  if (cell_side > 0) return Vec{id.cell().x + 0.5, id.cell().y + 0.5} * cell_side;
  return {position[0].load(row) / position[0].steps_per_unit,
          position[1].load(row) / position[1].steps_per_unit};
}

std::string_view rule_in_signature(std::string_view signature) {
  constexpr std::string_view mark = "Rule = ";
  signature.remove_prefix(signature.find(mark) + mark.size());
  std::size_t begin = 0;
  std::size_t end = std::string_view::npos;
  int depth = 0;
  for (std::size_t i = 0; depth > 0 || (signature[i] != ';' && signature[i] != ']'); ++i) {
    const char c = signature[i];
    if (depth == 0 && (c == ':' || c == '&'))
      std::tie(begin, end) = std::pair(i + 1, signature.npos);
    if (c == '<' && depth++ == 0) end = i;
    if (c == '>') --depth;
    if (depth == 0 && (signature[i + 1] == ';' || signature[i + 1] == ']'))
      end = std::min(end, i + 1);
  }
  return signature.substr(begin, end - begin);
}

bool GameInfo::predicts(Predict which) const {
  return std::any_of(tables.begin(), tables.end(),
                     [which](const TableInfo& table) { return table.predict == which; });
}

bool GameInfo::compensates_lag() const {
  return std::any_of(tables.begin(), tables.end(),
                     [](const TableInfo& table) { return table.lag == Lag::compensated; });
}

std::uint64_t GameInfo::schema_hash() const {
  std::uint64_t hash = 0;
  const auto add = [&hash](auto value) { hash = mix(hash, static_cast<std::uint64_t>(value)); };
  add(settings.tick_rate);
  add(settings.snapshot_rate);
  add(settings.ticks_per_input());
  add(settings.rewind_ms);
  for (const TableInfo& table : tables) {
    add(table.layout->hash());
    add(table.predict);
    add(table.lag);
    add(table.audience);
  }
  add(rules.size());
  for (const auto* messages : {&commands, &events}) {
    add(messages->size());
    for (const MessageInfo& message : *messages) add(message.layout->hash());
  }
  return hash;
}

bool ServerInfo::handles(TypeTag message) const {
  return std::ranges::find(rules, message, &RuleInfo::message) != rules.end();
}

bool ServerInfo::persistent() const {
  return std::ranges::any_of(tables, [](const TableInfo& t) { return t.saved != Saved::no; });
}

double ServerInfo::chunk_side() const {
  const auto chunks = std::ranges::find_if(
      tables, [](const TableInfo& t) { return t.saved == Saved::with_chunk && t.cell_side > 0; });
  return chunks == tables.end() ? 0 : chunks->cell_side;
}

}  // namespace tandem::detail
