#include "row_json.hpp"

#include <algorithm>
#include <cmath>

#include "text.hpp"

namespace tandem::detail::stored {
namespace {

/// `leaves` is the first of the node's own.
void append_field(const Node& node, const Leaf* leaves, const void* object, std::string& json);

void append_struct(const Node& node, const Leaf* leaves, const void* object, std::string& json) {
  json += '{';
  for (const Node& field : node.children) {
    if (json.back() != '{') json += ',';
    json += json_string(field.name) + ':';
    append_field(field, leaves, object, json);
    leaves += field.leaf_count;
  }
  json += '}';
}

void append_list(const Node& node, const Leaf* leaves, const void* object, std::string& json) {
  const std::size_t size = node.kind == Kind::array ? (leaves++)->load(object) : node.capacity;
  const Node& element = node.children.front();
  json += '[';
  for (std::size_t i = 0; i < size; ++i) {
    if (i > 0) json += ',';
    append_field(element, leaves + (i * element.leaf_count), object, json);
  }
  json += ']';
}

void append_field(const Node& node, const Leaf* leaves, const void* object, std::string& json) {
  const auto load = [&](std::size_t leaf = 0) { return leaves[leaf].load(object); };
  switch (node.kind) {
    case Kind::record: append_struct(node, leaves, object, json); break;
    case Kind::fixed_array:
    case Kind::array: append_list(node, leaves, object, json); break;
    case Kind::boolean: json += load() != 0 ? "true" : "false"; break;
    case Kind::player: json += "null"; break;
    case Kind::integer:
    case Kind::counter: json += std::to_string(load()); break;
    case Kind::real:
    case Kind::angle:
    case Kind::timer: json += json_number(load() / leaves->steps_per_unit); break;
    case Kind::enumeration: json += json_string(node.enumerators[load()]); break;
    case Kind::id: {
      const std::uint64_t high = static_cast<std::uint32_t>(load(1));
      json += json_string(std::to_string((high << 32) | static_cast<std::uint32_t>(load(0))));
      break;
    }
    case Kind::text:
      json += json_string(
          {static_cast<const char*>(object) + leaves[1].offset, static_cast<std::size_t>(load())});
      break;
  }
}

void pack_field(const Shape& shape, const JsonInput& json, Packer& out);

void pack_struct(const Shape& shape, const JsonInput& json, Packer& out) {
  std::vector<std::string_view> names;
  names.reserve(shape.children.size());
  for (const Shape& field : shape.children) names.emplace_back(field.name);
  json.allow_only(names);
  for (const Shape& field : shape.children) pack_field(field, json[field.name], out);
}

void pack_size(const Shape& shape, const JsonInput& json, std::size_t size, Packer& out) {
  const bool fixed = shape.kind == Kind::fixed_array;
  const auto capacity = static_cast<std::size_t>(shape.max);
  if (fixed ? size != capacity : size > capacity) {
    json.fail((fixed ? "expected exactly " : "expected at most ") + std::to_string(capacity) +
              (shape.kind == Kind::text ? " bytes" : " elements") + ", not " +
              std::to_string(size));
  }
  if (!fixed) out.value(shape.range(), static_cast<std::int32_t>(size));
}

/// Of a field that is one value in a range.
std::int64_t read_steps(const Shape& shape, const JsonInput& json) {
  switch (shape.kind) {
    case Kind::boolean: return json.boolean() ? 1 : 0;
    case Kind::integer:
    case Kind::counter: return json.integer(shape.min, shape.max);
    case Kind::player:
      if (!json.is_null()) json.fail("expected null");
      return 0;
    case Kind::enumeration: {
      const auto found = std::ranges::find(shape.enumerators, json.text());
      if (found == shape.enumerators.end())
        json.fail('"' + shown(json.text()) + "\" is not a choice");
      return found - shape.enumerators.begin();
    }
    default: {
      const double steps = std::round(json.number() * shape.steps);
      if (steps < shape.min || steps > shape.max) {
        json.fail("expected a number from " + json_number(shape.min / shape.steps) + " to " +
                  json_number(shape.max / shape.steps));
      }
      return static_cast<std::int64_t>(steps);
    }
  }
}

void pack_field(const Shape& shape, const JsonInput& json, Packer& out) {
  switch (shape.kind) {
    case Kind::record: return pack_struct(shape, json, out);
    case Kind::id: return out.word(json.digits());
    case Kind::fixed_array:
    case Kind::array:
      pack_size(shape, json, json.size(), out);
      for (std::size_t i = 0; i < json.size(); ++i) pack_field(shape.children[0], json.at(i), out);
      return;
    case Kind::text:
      pack_size(shape, json, json.text().size(), out);
      for (const char c : json.text()) out.bits(static_cast<unsigned char>(c), 8);
      return;
    default: out.value(shape.range(), static_cast<std::int32_t>(read_steps(shape, json)));
  }
}

}  // namespace

void append_json(const Layout& layout, const void* object, std::string& json) {
  append_field(layout.root, layout.leaves.data(), object, json);
}

Buffer pack_json(const Shape& shape, const JsonInput& json) {
  Packer out;
  pack_field(shape, json, out);
  return out.finish();
}

}  // namespace tandem::detail::stored
