#include "schema.hpp"

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

#include <tandem/store/detail/store.hpp>

#include "text.hpp"

namespace tandem::detail::stored {
namespace {

constexpr int max_depth = 64;
constexpr std::size_t max_name_bytes = 120;
using Limits = std::numeric_limits<std::int32_t>;

constexpr std::pair<Kind, std::string_view> kind_names[] = {
    {Kind::boolean, "bool"},     {Kind::integer, "int"},       {Kind::counter, "counter"},
    {Kind::enumeration, "enum"}, {Kind::real, "real"},         {Kind::angle, "angle"},
    {Kind::timer, "timer"},      {Kind::player, "player"},     {Kind::id, "id"},
    {Kind::record, "struct"},    {Kind::fixed_array, "array"}, {Kind::array, "list"},
    {Kind::text, "text"}};

constexpr std::pair<Saved, std::string_view> saved_names[] = {{Saved::with_chunk, "with_chunk"},
                                                              {Saved::with_player, "with_player"},
                                                              {Saved::with_world, "with_world"}};

template <class Value, std::size_t Count>
std::string_view name_among(const std::pair<Value, std::string_view> (&names)[Count], Value value) {
  for (const auto& [candidate, name] : names) {
    if (candidate == value) return name;
  }
  throw StoreError("the format of saves has no name for a field's kind or a table's option");
}

template <class Value, std::size_t Count>
Value read_among(const std::pair<Value, std::string_view> (&names)[Count], const JsonInput& json) {
  for (const auto& [value, name] : names) {
    if (name == json.text()) return value;
  }
  json.fail('"' + shown(json.text()) + "\" is not a choice");
}

bool has_steps(Kind kind) {
  return kind == Kind::real || kind == Kind::angle || kind == Kind::timer;
}
bool has_range(Kind kind) {
  return has_steps(kind) || kind == Kind::integer || kind == Kind::counter;
}
bool has_element(Kind kind) { return kind == Kind::fixed_array || kind == Kind::array; }
bool has_capacity(Kind kind) { return has_element(kind) || kind == Kind::text; }

Shape shape_of_node(const Node& node, const Leaf* leaves) {
  Shape shape{.name = std::string{node.name}, .kind = node.kind};
  if (has_capacity(node.kind)) {
    shape.max = static_cast<std::int32_t>(node.capacity);
    if (node.kind == Kind::text) return shape;
    if (node.kind == Kind::array) ++leaves;
  } else if (node.leaf_count == 1 && node.kind != Kind::record && node.kind != Kind::player) {
    shape.min = leaves->min;
    shape.max = leaves->max;
    shape.steps = leaves->steps_per_unit;
    shape.enumerators.assign(node.enumerators.begin(), node.enumerators.end());
  }
  for (const Node& child : node.children) {
    shape.children.push_back(shape_of_node(child, leaves));
    leaves += child.leaf_count;
  }
  return shape;
}

template <class Items, class Write>
std::string json_list(const Items& items, Write write) {
  std::string json = "[";
  for (const auto& item : items) {
    if (json.size() > 1) json += ',';
    json += write(item);
  }
  return json + ']';
}

std::string shape_json(const Shape& shape);

std::string shape_members(const Shape& shape) {
  std::string json = shape.name.empty() ? "" : "\"name\":" + json_string(shape.name) + ',';
  json += "\"kind\":" + json_string(name_of(shape.kind));
  if (has_range(shape.kind)) {
    json += ",\"min\":" + std::to_string(shape.min) + ",\"max\":" + std::to_string(shape.max);
  }
  if (has_steps(shape.kind)) json += ",\"steps\":" + json_number(shape.steps);
  if (has_capacity(shape.kind)) json += ",\"capacity\":" + std::to_string(shape.max);
  if (has_element(shape.kind)) json += ",\"element\":" + shape_json(shape.children.front());
  if (shape.kind == Kind::record) json += ",\"fields\":" + json_list(shape.children, shape_json);
  if (shape.kind == Kind::enumeration) {
    json += ",\"names\":" + json_list(shape.enumerators, json_string);
  }
  return json;
}

std::string shape_json(const Shape& shape) { return '{' + shape_members(shape) + '}'; }

/// Names go in messages as they are, and one that came twice would hide a value.
std::string read_name(const JsonInput& json, std::set<std::string>& taken) {
  const std::string& name = json.text();
  if (name.empty() || name.size() > max_name_bytes || shown(name) != name) {
    json.fail("expected a name of 1 to " + std::to_string(max_name_bytes) + " plain bytes");
  }
  if (!taken.insert(name).second) json.fail('"' + name + "\" comes twice");
  return name;
}

Shape read_shape(const JsonInput& json, int depth) {
  if (depth > max_depth)
    throw StoreError("fields nest over " + std::to_string(max_depth) + " deep");
  Shape shape{.kind = read_among(kind_names, json["kind"])};
  if (shape.kind == Kind::boolean) shape.max = 1;
  if (has_range(shape.kind)) {
    shape.min = static_cast<std::int32_t>(json["min"].integer(Limits::min(), Limits::max()));
    shape.max = static_cast<std::int32_t>(json["max"].integer(shape.min, Limits::max()));
  }
  if (has_steps(shape.kind)) shape.steps = json["steps"].number();
  if (shape.steps <= 0) json["steps"].fail("expected a number above 0");
  if (has_capacity(shape.kind)) {
    shape.max = static_cast<std::int32_t>(json["capacity"].integer(1, Limits::max()));
  }
  if (has_element(shape.kind)) shape.children.push_back(read_shape(json["element"], depth + 1));

  std::set<std::string> taken;
  if (shape.kind == Kind::record) {
    const JsonInput fields = json["fields"];
    for (std::size_t i = 0; i < fields.size(); ++i) {
      shape.children.push_back(read_shape(fields.at(i), depth + 1));
      shape.children.back().name = read_name(fields.at(i)["name"], taken);
    }
  } else if (shape.kind == Kind::enumeration) {
    const JsonInput names = json["names"];
    if (names.size() == 0) names.fail("expected at least one name");
    for (std::size_t i = 0; i < names.size(); ++i) {
      shape.enumerators.push_back(read_name(names.at(i), taken));
    }
    shape.max = static_cast<std::int32_t>(names.size() - 1);
  }
  return shape;
}

}  // namespace

void check_format(std::int64_t format) {
  if (format == format_version) return;
  throw StoreError("it has format " + std::to_string(format) + ", and this engine reads format " +
                   std::to_string(format_version) + ": use a newer server");
}

std::string_view name_of(Kind kind) { return name_among(kind_names, kind); }
std::string_view name_of(Saved saved) { return name_among(saved_names, saved); }

Shape shape_of(const Layout& layout) {
  Shape shape = shape_of_node(layout.root, layout.leaves.data());
  shape.name = layout.name;
  return shape;
}

std::string to_json(const Shape& shape) { return shape_json(shape); }

Shape read_shape(const JsonInput& json) {
  std::set<std::string> taken;
  Shape shape = read_shape(json, 0);
  shape.name = read_name(json["name"], taken);
  return shape;
}

Schema schema_of(const ServerInfo& server) {
  Schema schema{.version = server.saves.version, .chunk_side = server.chunk_side()};
  std::set<std::string_view> names;
  for (const TableInfo& table : server.tables) {
    if (table.saved == Saved::no) continue;
    if (!names.insert(table.layout->name).second) {
      throw StoreError("two saved tables have a struct named " + std::string{table.layout->name} +
                       ", and saves know a table by that name: rename one");
    }
    schema.tables.push_back({table.saved, shape_of(*table.layout)});
  }
  return schema;
}

std::string to_json(const Schema& schema) {
  const auto table_json = [](const Schema::Table& table) {
    return "{\"saved\":" + json_string(name_of(table.saved)) + ',' + shape_members(table.shape) +
           '}';
  };
  return "{\"version\":" + std::to_string(schema.version) +
         ",\"chunk_side\":" + json_number(schema.chunk_side) +
         ",\"tables\":" + json_list(schema.tables, table_json) + '}';
}

Schema read_schema(const JsonInput& json) {
  Schema schema{.version = static_cast<int>(json["version"].integer(Limits::min(), Limits::max())),
                .chunk_side = json["chunk_side"].number()};
  const JsonInput tables = json["tables"];
  std::set<std::string> taken;
  for (std::size_t i = 0; i < tables.size(); ++i) {
    const JsonInput table = tables.at(i);
    schema.tables.push_back({read_among(saved_names, table["saved"]), read_shape(table, 0)});
    schema.tables.back().shape.name = read_name(table["name"], taken);
  }
  return schema;
}

}  // namespace tandem::detail::stored
