#include <tandem/replay/detail/field_text.hpp>

#include <algorithm>

#include <tandem/replay/detail/difference.hpp>

namespace tandem::detail {
namespace {

constexpr std::size_t most_elements = 16;

/// `leaves` is the first of the node's own.
std::string text_of(const Node& node, const Leaf* leaves, const void* row);

std::string list_text(const Node& element, const Leaf* leaves, std::size_t count, const void* row) {
  std::string text = "[";
  for (std::size_t i = 0; i < std::min(count, most_elements); ++i) {
    text.append(i > 0 ? ", " : "").append(text_of(element, leaves + (i * element.leaf_count), row));
  }
  if (count > most_elements) text += ", and " + std::to_string(count - most_elements) + " more";
  return text + "]";
}

std::string record_text(const Node& record, const Leaf* leaves, const void* row) {
  const bool is_vector = record.children.size() == 2 && record.children[0].name == "x";
  std::string text = "(";
  for (const Node& field : record.children) {
    if (text.size() > 1) text += ", ";
    if (!is_vector) text.append(field.name).append(": ");
    text += text_of(field, leaves, row);
    leaves += field.leaf_count;
  }
  return text + ")";
}

std::string text_of(const Node& node, const Leaf* leaves, const void* row) {
  const auto count = [&] { return static_cast<std::size_t>(leaves->load(row) - leaves->min); };
  const auto half = [&](std::size_t i) {
    return std::uint64_t{static_cast<std::uint32_t>(leaves[i].load(row))};
  };
  switch (node.kind) {
    case Kind::boolean: return count() != 0 ? "true" : "false";
    case Kind::id: return std::to_string((half(1) << 32) | half(0));
    case Kind::record: return record_text(node, leaves, row);
    case Kind::fixed_array: return list_text(node.children[0], leaves, node.capacity, row);
    case Kind::array: return list_text(node.children[0], leaves + 1, count(), row);
    case Kind::text: {
      std::string text(count(), '\0');
      for (std::size_t i = 0; i < text.size(); ++i) text[i] = static_cast<char>(half(i + 1));
      return text;
    }
    default:
      if (count() < node.enumerators.size()) return std::string(node.enumerators[count()]);
      return decimal(leaves->load(row) / leaves->steps_per_unit);
  }
}

}  // namespace

std::string field_text(const Layout& layout, std::size_t field, const void* row) {
  const Leaf* leaves = layout.leaves.data();
  for (std::size_t i = 0; i < field; ++i) leaves += layout.root.children[i].leaf_count;
  return text_of(layout.root.children[field], leaves, row);
}

}  // namespace tandem::detail
