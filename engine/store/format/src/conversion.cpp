#include "conversion.hpp"

#include <algorithm>

#include <tandem/schema/detail/operations.hpp>
#include <tandem/schema/numbers.hpp>
#include <tandem/store/detail/store.hpp>

#include "text.hpp"

namespace tandem::detail::stored {
namespace {

/// Kinds of one family convert to each other.
Kind family_of(Kind kind) {
  if (kind == Kind::real) return Kind::integer;
  return kind == Kind::fixed_array ? Kind::array : kind;
}

void check_fit(const std::string& path, std::size_t size, const Node& to) {
  if (size <= to.capacity) return;
  needs_migration(path + " was saved with " + std::to_string(size) +
                  (to.kind == Kind::text ? " bytes" : " elements") + ", and now holds " +
                  std::to_string(to.capacity));
}

}  // namespace

void needs_migration(const std::string& reason) { throw StoreError(reason + ": add a migration"); }

/// Of one row. `leaves` are those of the field's target, and mean nothing if it has none.
class Conversion::Reading {
 public:
  Reading(Unpacker& in, void* object) : in_(&in), object_(object) {}

  void read(const Field& field, const Leaf* leaves) {
    switch (field.kind) {
      case Kind::record:
        for (const Field& child : field.children) read(child, leaves + child.first_leaf);
        return;
      case Kind::fixed_array:
      case Kind::array: return read_list(field, leaves);
      case Kind::text: return read_text(field, leaves);
      case Kind::id: return read_id(field, leaves);
      default: {
        const std::int32_t value = in_->value(field.range);
        if (field.to != nullptr) leaves->store(object_, convert(field, value, *leaves));
      }
    }
  }

 private:
  static std::int32_t convert(const Field& field, std::int32_t value, const Leaf& to) {
    if (field.kind == Kind::enumeration) {
      if (field.numbers[value] >= 0) return field.numbers[value];
      needs_migration(field.path + " was saved as \"" + field.enumerators[value] +
                      "\", which is no longer an enumerator");
    }
    // A whole turn is an exact number of steps, as a radian is not.
    const double steps = field.kind == Kind::angle ? value * static_cast<double>(to.span()) /
                                                         (field.range.farthest() + 1.0)
                                                   : value * to.steps_per_unit / field.steps;
    constexpr std::int64_t far = std::int64_t{1} << 53;
    return confine(to, saturate(steps, -far, far, 0));
  }

  void read_id(const Field& field, const Leaf* leaves) {
    const std::uint64_t bits = in_->word();
    if (field.to == nullptr) return;
    leaves[0].store(object_, static_cast<std::int32_t>(bits));
    leaves[1].store(object_, static_cast<std::int32_t>(bits >> 32));
  }

  /// Leaves nothing of a default's elements. Returns the leaves of the first element.
  const Leaf* resize(const Field& field, const Leaf* leaves, std::size_t size) {
    if (field.to == nullptr) return leaves;
    check_fit(field.path, size, *field.to);
    if (field.to->kind == Kind::fixed_array) return leaves;
    for (const Leaf& leaf : Leaves{leaves, field.to->leaf_count}) leaf.store(object_, leaf.initial);
    leaves->store(object_, static_cast<std::int32_t>(size));
    return leaves + 1;
  }

  void read_list(const Field& field, const Leaf* leaves) {
    const std::size_t size = field.kind == Kind::array ? in_->value(field.range) : field.range.max;
    const Field& element = field.children.front();
    const std::size_t stride = element.to == nullptr ? 0 : element.to->leaf_count;
    leaves = resize(field, leaves, size);
    for (std::size_t i = 0; i < size; ++i) read(element, leaves + (i * stride));
  }

  void read_text(const Field& field, const Leaf* leaves) {
    std::string text;
    for (int left = in_->value(field.range); left > 0; --left) {
      text += static_cast<char>(in_->bits(8));
    }
    if (!is_utf8(text)) damaged("a text is not UTF-8");
    if (field.to == nullptr) return;
    leaves = resize(field, leaves, text.size());
    for (const char c : text) (leaves++)->store(object_, static_cast<unsigned char>(c));
  }

  Unpacker* in_;
  void* object_;
};

Conversion::Conversion(const Shape& from, const Layout* to)
    : to_(to), unchanged_(to != nullptr && shape_of(*to) == from) {
  if (!unchanged_) root_ = match(from, to == nullptr ? nullptr : &to->root, from.name);
}

Conversion::Field Conversion::match(const Shape& from, const Node* to, const std::string& path) {
  Field field{path, from.kind, from.range(), from.steps, from.enumerators, to};
  if (to != nullptr) {
    if (family_of(from.kind) != family_of(to->kind)) {
      needs_migration(path + " was saved as " + std::string{name_of(from.kind)} + ", and is now " +
                      std::string{name_of(to->kind)});
    }
    if (from.kind == Kind::fixed_array) check_fit(path, from.max, *to);
    for (const std::string& name : from.enumerators) {
      const auto found = std::ranges::find(to->enumerators, name);
      field.numbers.push_back(found == to->enumerators.end()
                                  ? -1
                                  : static_cast<std::int32_t>(found - to->enumerators.begin()));
    }
  }

  // An element has no name, so it matches the other list's element.
  const std::span<const Node> candidates = to == nullptr ? std::span<const Node>{} : to->children;
  for (const Shape& child : from.children) {
    const auto found = std::ranges::find(candidates, child.name, &Node::name);
    Field matched = match(child, found == candidates.end() ? nullptr : &*found,
                          child.name.empty() ? path + "[]" : path + '.' + child.name);
    for (auto before = candidates.begin(); matched.to != nullptr && before != found; ++before) {
      matched.first_leaf += before->leaf_count;
    }
    field.children.push_back(std::move(matched));
  }
  return field;
}

std::vector<std::byte> Conversion::read(Unpacker& in) const {
  std::vector<std::byte> object;
  if (to_ != nullptr) object = to_->initial;
  if (unchanged_) {
    in.row(*to_, object.data());
  } else {
    Reading{in, object.data()}.read(root_, to_ == nullptr ? nullptr : to_->leaves.data());
    in.align();
  }
  return object;
}

}  // namespace tandem::detail::stored
