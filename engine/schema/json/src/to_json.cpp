#include <tandem/schema/json.hpp>

namespace tandem::detail {
namespace {

/// `leaves` is the first of the node's own.
Json write(const Node& node, const Leaf* leaves, const void* object);

Json write_elements(const Node& node, const Leaf* leaves, std::size_t count, const void* object) {
  const Node& element = node.children.front();
  Json list = Json::array();
  for (std::size_t i = 0; i < count; ++i) {
    list.push_back(write(element, leaves + (i * element.leaf_count), object));
  }
  return list;
}

Json write_record(const Node& node, const Leaf* leaves, const void* object) {
  Json record = Json::object();
  for (const Node& field : node.children) {
    record[std::string(field.name)] = write(field, leaves, object);
    leaves += field.leaf_count;
  }
  return record;
}

Json write(const Node& node, const Leaf* leaves, const void* object) {
  const auto load = [&](std::size_t leaf = 0) { return leaves[leaf].load(object); };
  switch (node.kind) {
    case Kind::boolean: return load() != 0;
    case Kind::integer:
    case Kind::counter:
    case Kind::player: return load();
    case Kind::real:
    case Kind::angle:
    case Kind::timer: return load() / leaves->steps_per_unit;
    case Kind::enumeration: {
      const auto index = static_cast<std::size_t>(load() - leaves->min);
      return index < node.enumerators.size() ? Json(node.enumerators[index]) : Json(load());
    }
    case Kind::id: {
      // A string, because JavaScript's numbers cannot hold 64 bits.
      const std::uint64_t high = static_cast<std::uint32_t>(load(1));
      return std::to_string((high << 32) | static_cast<std::uint32_t>(load(0)));
    }
    case Kind::record: return write_record(node, leaves, object);
    case Kind::fixed_array: return write_elements(node, leaves, node.capacity, object);
    case Kind::array: return write_elements(node, leaves + 1, load(), object);
    case Kind::text: {
      std::string text(load(), '\0');
      for (std::size_t i = 0; i < text.size(); ++i) text[i] = static_cast<char>(load(i + 1));
      return text;
    }
  }
  return nullptr;
}

}  // namespace

Json to_json(const Layout& layout, const void* object) {
  return write(layout.root, layout.leaves.data(), object);
}

}  // namespace tandem::detail
