#include <tandem/replay/detail/description.hpp>

#include <algorithm>
#include <bit>

#include "codes.hpp"

namespace tandem::detail {
namespace {

constexpr std::size_t longest_name = 200;
constexpr int deepest = 16;
/// Of all layouts together, so that a few bytes cannot ask for all of the memory.
constexpr std::size_t most_leaves = std::size_t{1} << 22;

bool is_scalar(Kind kind) { return kind < Kind::id; }
bool has_length(Kind kind) { return kind == Kind::array || kind == Kind::text; }

/// `leaves` are the node's own. Of a list it writes one element.
void write_node(const Node& node, const Leaf* leaves, BitWriter& out) {
  out.text(node.name);
  out.number(static_cast<std::uint64_t>(node.kind), 2);
  if (is_scalar(node.kind)) {
    out.signed_number(leaves->min, 4);
    out.number(static_cast<std::uint64_t>(leaves->span() - 1), 4);
    out.flag(leaves->steps_per_unit != 1);
    if (leaves->steps_per_unit != 1) out.word(std::bit_cast<std::uint64_t>(leaves->steps_per_unit));
    out.number(node.enumerators.size());
    for (const std::string_view name : node.enumerators) out.text(name);
  } else if (node.kind == Kind::record) {
    out.number(node.children.size());
    for (const Node& child : node.children) {
      write_node(child, leaves, out);
      leaves += child.leaf_count;
    }
  } else if (node.kind != Kind::id) {
    out.number(node.capacity);
    if (node.kind == Kind::text) return;
    write_node(node.children[0], leaves + (has_length(node.kind) ? 1 : 0), out);
  }
}

void write_layout(const Layout& layout, BitWriter& out) {
  out.text(layout.name);
  write_node(layout.root, layout.leaves.data(), out);
}

void add_leaf(Layout& layout, Leaf leaf, std::uint8_t width = 4) {
  leaf.offset = static_cast<std::uint32_t>(layout.size);
  leaf.width = width;
  leaf.bits = static_cast<std::uint8_t>(bits_for(static_cast<std::uint64_t>(leaf.span() - 1)));
  leaf.initial = leaf.min;
  layout.size += width;
  layout.leaves.push_back(leaf);
}

std::string in_quotes(std::string_view name) { return '"' + std::string(name) + '"'; }

/// How `now` differs from `then`; or empty.
std::string change_in(const Layout& then, const Layout& now) {
  const std::string name(now.name);
  const auto lacks = [](const Layout& layout, std::string_view field) {
    return std::ranges::find(layout.root.children, field, &Node::name) ==
           layout.root.children.end();
  };
  for (const Node& field : then.root.children) {
    if (lacks(now, field.name)) return name + " no longer has the field " + in_quotes(field.name);
  }
  for (const Node& field : now.root.children) {
    if (lacks(then, field.name)) return name + " has a new field, " + in_quotes(field.name);
  }
  for (std::size_t i = 0; i < std::max(then.leaves.size(), now.leaves.size()); ++i) {
    const auto same = [](const Leaf& a, const Leaf& b) {
      return a.min == b.min && a.max == b.max && a.kind == b.kind &&
             a.steps_per_unit == b.steps_per_unit && a.element_leaves == b.element_leaves;
    };
    if (i < then.leaves.size() && i < now.leaves.size() && same(then.leaves[i], now.leaves[i]) &&
        then.leaf_name(i) == now.leaf_name(i)) {
      continue;
    }
    return name + "." + (i < now.leaves.size() ? now : then).leaf_name(i) +
           " has another type, range or place";
  }
  return "";
}

/// The same for two lists of tables or commands.
std::string change_in(const std::vector<const Layout*>& then, const std::vector<const Layout*>& now,
                      const std::string& kind) {
  const auto lacks = [](const std::vector<const Layout*>& list, std::string_view name) {
    return std::ranges::find(list, name, &Layout::name) == list.end();
  };
  for (const Layout* each : then) {
    if (lacks(now, each->name)) return "the " + kind + " " + in_quotes(each->name) + " is gone";
  }
  for (const Layout* each : now) {
    if (lacks(then, each->name)) return "there is a new " + kind + ", " + in_quotes(each->name);
  }
  if (!std::ranges::equal(then, now, {}, &Layout::name, &Layout::name)) {
    return "the " + kind + "s are in another order";
  }
  for (std::size_t i = 0; i < now.size(); ++i) {
    if (std::string change = change_in(*then[i], *now[i]); !change.empty()) return change;
  }
  return "";
}

template <class List>
std::vector<const Layout*> layouts_in(const List& list) {
  std::vector<const Layout*> layouts;
  layouts.reserve(list.size());
  for (const auto& each : list) layouts.push_back(each.layout);
  return layouts;
}

/// All that enters the world with a field list: commands, and what portals and the outside bring.
std::vector<const Layout*> messages_of(const ServerInfo& server) {
  std::vector<const Layout*> layouts = layouts_in(server.game->commands);
  for (const NoticeInfo& notice : server.notices) layouts.push_back(notice.layout);
  for (const std::size_t t : server.outside_tables) layouts.push_back(server.tables[t].layout);
  return layouts;
}

}  // namespace

void Description::write(const ServerInfo& server, BitWriter& out) {
  out.number(static_cast<std::uint64_t>(server.game->settings.tick_rate));
  out.number(static_cast<std::uint64_t>(server.game->settings.rewind_ms));
  out.number(server.tables.size());
  for (const TableInfo& table : server.tables) {
    write_layout(*table.layout, out);
    out.flag(table.lag == Lag::compensated);
  }
  const std::vector<const Layout*> messages = messages_of(server);
  out.number(messages.size());
  for (const Layout* message : messages) write_layout(*message, out);
  write_layout(*server.options, out);
  out.number(server.rules.size());
  for (const RuleInfo& rule : server.rules) out.text(server.name_of(&rule));
}

void Description::read(BitReader& in) {
  constexpr std::uint64_t most_tables = 256;
  tick_rate_ = static_cast<int>(in.number_up_to(1000));
  rewind_ms_ = static_cast<int>(in.number_up_to(1000));
  if (tick_rate_ == 0) in.fail();
  for (std::uint64_t count = in.number_up_to(most_tables); count > 0 && in.ok(); --count) {
    const Layout& layout = read_layout(in);
    const Lag lag = in.flag() ? Lag::compensated : Lag::ignored;
    if (in.ok()) tables_.emplace_back(layout, TablePolicy{.lag = lag});
  }
  for (std::size_t count = read_count(in); count > 0 && in.ok(); --count) {
    messages_.push_back(&read_layout(in));
  }
  options_ = &read_layout(in);
  for (std::size_t count = read_count(in); count > 0 && in.ok(); --count) {
    rules_.push_back(read_name(in));
  }
}

std::string_view Description::read_name(BitReader& in) {
  return names_.emplace_back(in.text(longest_name));
}

const Layout& Description::read_layout(BitReader& in) {
  Layout& layout = layouts_.emplace_back();
  layout.name = read_name(in);
  layout.root = read_node(in, layout, 0);
  if (layout.root.kind != Kind::record) in.fail();
  leaves_ += layout.leaves.size();
  layout.size = std::max<std::size_t>(layout.size, 1);
  layout.initial.resize(layout.size);
  for (const Leaf& leaf : layout.leaves) leaf.store(layout.initial.data(), leaf.initial);
  return layout;
}

Node Description::read_node(BitReader& in, Layout& layout, int depth) {
  Node node{.name = read_name(in),
            .kind = static_cast<Kind>(in.number_up_to(static_cast<std::uint64_t>(Kind::text), 2))};
  const std::size_t first = layout.leaves.size();
  if (depth > deepest) in.fail();
  if (!in.ok()) return {};

  if (is_scalar(node.kind)) {
    const std::int64_t min = in.signed_number(4);
    const auto span = static_cast<std::int64_t>(in.number_up_to(UINT32_MAX, 4));
    if (min < INT32_MIN || min > INT32_MAX - span) in.fail();
    const double steps = in.flag() ? std::bit_cast<double>(in.word()) : 1;
    std::vector<std::string_view>& names = enumerators_.emplace_back();
    for (auto count = in.number_up_to(256); count > 0; --count) names.push_back(read_name(in));
    const bool unnamed = node.kind == Kind::enumeration && (min != 0 || std::ssize(names) <= span);
    if (unnamed || !(steps > 1e-9 && steps < 1e18)) in.fail();
    if (!in.ok()) return {};
    node.enumerators = names;
    add_leaf(layout, {.min = static_cast<std::int32_t>(min),
                      .max = static_cast<std::int32_t>(min + span),
                      .kind = node.kind,
                      .steps_per_unit = steps});
  } else if (node.kind == Kind::id) {
    for (int half = 0; half < 2; ++half) {
      add_leaf(layout, {.min = INT32_MIN, .max = INT32_MAX, .kind = Kind::id});
    }
  } else if (node.kind == Kind::record) {
    for (std::size_t count = read_count(in); count > 0 && in.ok(); --count) {
      node.children.push_back(read_node(in, layout, depth + 1));
    }
  } else {
    read_elements(in, layout, node, depth);
  }
  node.leaf_count = static_cast<std::uint32_t>(layout.leaves.size() - first);
  return node;
}

void Description::read_elements(BitReader& in, Layout& layout, Node& list, int depth) {
  list.capacity = static_cast<std::uint32_t>(in.number_up_to(most_leaves));
  const std::size_t length = layout.leaves.size();
  if (has_length(list.kind)) {
    add_leaf(layout, {.max = static_cast<std::int32_t>(list.capacity), .kind = list.kind});
  }
  const std::size_t first = layout.leaves.size();
  if (list.kind == Kind::text) {
    add_leaf(layout, {.max = 255}, 1);
    list.children.push_back({.kind = Kind::integer, .leaf_count = 1});
  } else {
    list.children.push_back(read_node(in, layout, depth + 1));
  }

  const std::size_t each = layout.leaves.size() - first;
  if (list.capacity == 0 || each == 0 ||
      leaves_ + first + (std::uint64_t{each} * list.capacity) > most_leaves) {
    in.fail();
  }
  if (!in.ok()) return;
  if (has_length(list.kind))
    layout.leaves[length].element_leaves = static_cast<std::uint32_t>(each);
  for (std::size_t i = each; i < each * list.capacity; ++i) {
    const Leaf leaf = layout.leaves[first + i - each];
    add_leaf(layout, leaf, leaf.width);
  }
}

std::string Description::obstacle_for(const ServerInfo& server) const {
  const Settings& settings = server.game->settings;
  if (settings.tick_rate != tick_rate_) return "the tick rate was " + std::to_string(tick_rate_);
  if (settings.rewind_ms != rewind_ms_) return "rewind_ms was " + std::to_string(rewind_ms_);
  for (const std::string& change :
       {change_in(layouts_in(tables_), layouts_in(server.tables), "table"),
        change_in(messages_, messages_of(server), server.has_portals() ? "message" : "command"),
        change_in(*options_, *server.options)}) {
    if (!change.empty()) return change;
  }
  for (std::size_t t = 0; t < tables_.size(); ++t) {
    if (tables_[t].lag == server.tables[t].lag) continue;
    return "the lag compensation of " + std::string(tables_[t].layout->name) + " has changed";
  }
  return "";
}

std::string Description::rules_changed_in(const ServerInfo& server) const {
  for (const std::string_view name : server.rule_names) {
    if (std::ranges::find(rules_, name) == rules_.end())
      return "the rule " + in_quotes(name) + " is new";
  }
  for (const std::string_view name : rules_) {
    if (std::ranges::find(server.rule_names, name) != server.rule_names.end()) continue;
    return "the rule " + in_quotes(name) + " is gone";
  }
  const auto name = [&server](const RuleInfo& rule) { return server.name_of(&rule); };
  return std::ranges::equal(rules_, server.rules, {}, {}, name) ? ""
                                                                : "the rules run in another order";
}

}  // namespace tandem::detail
