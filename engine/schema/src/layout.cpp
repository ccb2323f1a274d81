#include <tandem/schema/detail/describe.hpp>

#include <bit>
#include <limits>

#include <tandem/core/bits.hpp>
#include <tandem/core/random.hpp>

namespace tandem::detail {
namespace {

std::uint64_t mix_text(std::uint64_t hash, std::string_view text) {
  for (const char c : text) hash = mix(hash, static_cast<std::uint8_t>(c));
  return mix(hash, text.size());
}

std::uint64_t mix_node(std::uint64_t hash, const Node& node) {
  hash = mix_text(hash, node.name);
  hash = mix(mix(hash, static_cast<std::uint64_t>(node.kind)), node.leaf_count);
  for (const std::string_view name : node.enumerators) hash = mix_text(hash, name);
  for (const Node& child : node.children) hash = mix_node(hash, child);
  return hash;
}

}  // namespace

std::string_view take_name(std::string_view& names) {
  const std::size_t end = std::min(names.find_first_of(", "), names.size());
  const std::string_view name = names.substr(0, end);
  names.remove_prefix(std::min(names.find_first_not_of(", ", end), names.size()));
  return name;
}

std::vector<std::string_view> split_names(std::string_view names) {
  std::vector<std::string_view> list;
  while (!names.empty()) list.push_back(take_name(names));
  return list;
}

std::string_view name_in_signature(std::string_view signature) {
  signature.remove_prefix(signature.find("T = ") + 4);
  signature = signature.substr(0, signature.find_first_of("<;]"));
  const std::size_t colon = signature.rfind(':');
  return colon == std::string_view::npos ? signature : signature.substr(colon + 1);
}

std::string Layout::leaf_name(std::size_t leaf) const {
  std::string path;
  const Node* node = &root;
  while (!node->children.empty()) {
    const Node* child = node->children.data();
    if (node->kind == Kind::record) {
      for (; leaf >= child->leaf_count; ++child) leaf -= child->leaf_count;
      if (!path.empty()) path += '.';
      path += child->name;
    } else {
      if (node->kind != Kind::fixed_array && leaf-- == 0) return path + ".size";
      path += '[' + std::to_string(leaf / child->leaf_count) + ']';
      leaf %= child->leaf_count;
    }
    node = child;
  }
  return path;
}

std::uint64_t Layout::hash() const {
  std::uint64_t hash = mix_node(0, root);
  for (const Leaf& leaf : leaves) {
    for (const std::int32_t number : {leaf.min, leaf.max, leaf.initial, leaf.draw_step}) {
      hash = mix(hash, static_cast<std::uint32_t>(number));
    }
    hash = mix(hash, std::bit_cast<std::uint64_t>(leaf.steps_per_unit));
  }
  return hash;
}

Layout LayoutBuilder::finish(Node root, std::string_view name, std::size_t size) {
  const auto* bytes = static_cast<const std::byte*>(object_);
  return {.name = name,
          .size = size,
          .root = std::move(root),
          .leaves = std::move(leaves_),
          .initial = {bytes, bytes + size}};
}

Node LayoutBuilder::describe(const PlayerId& player) {
  return scalar({.max = 0xffff, .kind = Kind::player}, &player, sizeof player);
}

Node LayoutBuilder::describe(const Id& id) {
  using Limits = std::numeric_limits<std::int32_t>;
  const Leaf half{.min = Limits::min(), .max = Limits::max(), .kind = Kind::id};
  scalar(half, &id, 4);
  scalar(half, reinterpret_cast<const std::byte*>(&id) + 4, 4);
  return {.kind = Kind::id, .leaf_count = 2};
}

void LayoutBuilder::adopt(Node& parent, std::string_view name, Node child) {
  child.name = name;
  parent.leaf_count += child.leaf_count;
  parent.children.push_back(std::move(child));
}

std::uint32_t LayoutBuilder::offset_of(const void* field) const {
  return static_cast<std::uint32_t>(static_cast<const std::byte*>(field) -
                                    static_cast<const std::byte*>(object_));
}

Node LayoutBuilder::scalar(Leaf leaf, const void* field, std::size_t width) {
  leaf.offset = offset_of(field);
  leaf.width = static_cast<std::uint8_t>(width);
  leaf.bits = static_cast<std::uint8_t>(bits_for(static_cast<std::uint64_t>(leaf.span() - 1)));
  leaf.initial = leaf.load(object_);
  leaves_.push_back(leaf);
  return {.kind = leaf.kind, .leaf_count = 1};
}

Node LayoutBuilder::enumeration(std::span<const std::string_view> names, const void* field) {
  const auto last = static_cast<std::int32_t>(names.size()) - 1;
  Node node = scalar({.max = last, .kind = Kind::enumeration}, field, 1);
  node.enumerators = names;
  return node;
}

Node LayoutBuilder::repeat(Node element, std::size_t count, std::size_t stride) {
  const std::size_t each = element.leaf_count;
  for (std::size_t i = each; i < each * count; ++i) {
    Leaf leaf = leaves_[leaves_.size() - each];
    leaf.offset += static_cast<std::uint32_t>(stride);
    leaf.initial = leaf.load(object_);
    leaves_.push_back(leaf);
  }
  Node node{.kind = Kind::fixed_array,
            .leaf_count = static_cast<std::uint32_t>(each * count),
            .capacity = static_cast<std::uint32_t>(count)};
  node.children.push_back(std::move(element));
  return node;
}

std::size_t LayoutBuilder::add_length(Kind kind, std::size_t capacity, const void* field,
                                      std::size_t width) {
  scalar({.max = static_cast<std::int32_t>(capacity), .kind = kind}, field, width);
  return leaves_.size() - 1;
}

Node LayoutBuilder::bound(std::size_t length, Node elements, const void* blank,
                          const void* first_element) {
  const std::uint32_t each = elements.children[0].leaf_count;
  leaves_[length].element_leaves = each;
  for (std::size_t i = 0; i < elements.leaf_count; ++i) {
    Leaf in_blank = leaves_[length + 1 + (i % each)];
    in_blank.offset -= offset_of(first_element);
    leaves_[length + 1 + i].initial = in_blank.load(blank);
  }
  elements.kind = leaves_[length].kind;
  ++elements.leaf_count;
  return elements;
}

}  // namespace tandem::detail
