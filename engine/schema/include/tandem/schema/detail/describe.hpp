#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <tandem/core/ids.hpp>
#include <tandem/core/vec.hpp>
#include <tandem/schema/containers.hpp>
#include <tandem/schema/detail/layout.hpp>
#include <tandem/schema/rotation.hpp>

namespace tandem::detail {

template <class>
inline constexpr bool never = false;

template <class T>
concept Listed = requires { T::tandem_field_names(); };

template <class T>
concept NamedEnum = std::is_enum_v<T> && requires(T value) { tandem_enumerators(value); };

/// Initialises any member.
template <class>
struct Anything {
  template <class T>
  operator T() const;
};

template <class T, class... Fields>
inline constexpr bool has_more_members = requires { T{Anything<Fields>{}..., Anything<T>{}}; };

template <class T, class... Fields>
void check_field_count(const T& object, const Fields&... /*fields*/) {
  static_assert(
      !has_more_members<T, Fields...>,
      "Tandem: a field was forgotten: TANDEM_FIELDS must list every member of its struct");
  if constexpr (!has_more_members<T, Fields...>) T::tandem_bind(object);
}

/// Takes the first name off a list such as "a, b, c".
std::string_view take_name(std::string_view& names);
std::vector<std::string_view> split_names(std::string_view names);

/// The last part of the type's name in a compiler's signature of `type_name`.
std::string_view name_in_signature(std::string_view signature);

/// For messages to people. Compilers may spell it differently, so no hash includes it.
template <class T>
std::string_view type_name() {
  return name_in_signature(__PRETTY_FUNCTION__);
}

/// Walks one default-constructed object, and notes where its leaves are.
class LayoutBuilder {
 public:
  explicit LayoutBuilder(const void* object) : object_(object) {}

  Layout finish(Node root, std::string_view name, std::size_t size);

  template <class T>
  Node describe(const T& field) {
    if constexpr (ScalarField<T>) {
      return scalar(T::tandem_leaf(), &field, sizeof field);
    } else if constexpr (NamedEnum<T>) {
      static const std::vector<std::string_view> names = split_names(tandem_enumerators(T{}));
      return enumeration(names, &field);
    } else if constexpr (std::is_same_v<T, bool>) {
      return scalar({.max = 1, .kind = Kind::boolean}, &field, 1);
    } else if constexpr (Listed<T>) {
      Node node;
      std::string_view names = T::tandem_field_names();
      field.tandem_visit([&](const auto&... members) {
        (adopt(node, take_name(names), this->describe(members)), ...);
      });
      return node;
    } else if constexpr (std::is_class_v<T>) {
      static_assert(std::is_empty_v<T> || !std::is_aggregate_v<T>,
                    "Tandem: this struct needs a field list: add TANDEM_FIELDS(its, members)");
      static_assert(std::is_aggregate_v<T>,
                    "Tandem: unsupported field type: use Text<N> for a string, Array<T, N> for a "
                    "list, or a plain struct with TANDEM_FIELDS");
      return {};
    } else {
      static_assert(never<T>,
                    "Tandem: unsupported field type: use Int<min, max> for an integer, Real<min, "
                    "max, steps> for a float, TANDEM_ENUM for an enum, or Id for a pointer");
    }
  }

  Node describe(const PlayerId& player);
  Node describe(const Id& id);

  template <class T>
  Node describe(const Vec2<T>& vector) {
    Node node;
    adopt(node, "x", describe(vector.x));
    adopt(node, "y", describe(vector.y));
    return node;
  }

  template <class T>
  Node describe(const Vec3<T>& vector) {
    Node node;
    adopt(node, "x", describe(vector.x));
    adopt(node, "y", describe(vector.y));
    adopt(node, "z", describe(vector.z));
    return node;
  }

  template <Bound Steps, Bound DrawSteps>
  Node describe(const Rotation<Steps, DrawSteps>& rotation) {
    Node node;
    adopt(node, "w", describe(rotation.w_));
    adopt(node, "x", describe(rotation.x_));
    adopt(node, "y", describe(rotation.y_));
    adopt(node, "z", describe(rotation.z_));
    return node;
  }

  template <class T, std::size_t Count>
  Node describe(const std::array<T, Count>& items) {
    static_assert(Count > 0, "Tandem: bad range: an array holds at least one element");
    return repeat(describe(items[0]), Count, sizeof(T));
  }

  template <std::size_t Capacity>
  Node describe(const Text<Capacity>& text) {
    const std::size_t length = add_length(Kind::text, Capacity, &text.size_, sizeof text.size_);
    const char blank = 0;
    return bound(length, repeat(scalar({.max = 255}, text.bytes_.data(), 1), Capacity, 1), &blank,
                 text.bytes_.data());
  }

  template <class T, std::size_t Capacity>
  Node describe(const Array<T, Capacity>& array) {
    const std::size_t length = add_length(Kind::array, Capacity, &array.size_, sizeof array.size_);
    const T blank{};
    return bound(length, describe(array.items_), &blank, array.items_.data());
  }

  template <class T>
  Node describe(const Undrawn<T>& field) {
    Node node = describe(static_cast<const T&>(field));
    for (Leaf& leaf : std::span{leaves_}.last(node.leaf_count)) leaf.draw_step = 0;
    return node;
  }

 private:
  static void adopt(Node& parent, std::string_view name, Node child);
  std::uint32_t offset_of(const void* field) const;
  Node scalar(Leaf leaf, const void* field, std::size_t width);
  Node enumeration(std::span<const std::string_view> names, const void* field);
  /// Copies the leaves of the element that was just described.
  Node repeat(Node element, std::size_t count, std::size_t stride);
  std::size_t add_length(Kind kind, std::size_t capacity, const void* field, std::size_t width);
  /// Ties a fixed array to the length leaf before it.
  Node bound(std::size_t length, Node elements, const void* blank, const void* first_element);

  const void* object_;
  std::vector<Leaf> leaves_;
};

/// The description that a struct's field list is lowered to.
template <class T>
const Layout& layout_of() {
  static const Layout layout = [] {
    static const T blank{};
    LayoutBuilder builder{&blank};
    return builder.finish(builder.describe(blank), type_name<T>(), sizeof(T));
  }();
  return layout;
}

}  // namespace tandem::detail
