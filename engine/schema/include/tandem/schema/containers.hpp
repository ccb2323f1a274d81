#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

#include <tandem/core/utf8.hpp>
#include <tandem/schema/numbers.hpp>

// Bounded fields. They live inside their row, so a row stays a plain value.
namespace tandem {
namespace detail {
class LayoutBuilder;
}

/// Up to `Capacity` bytes of valid UTF-8. What does not fit is cut off between two characters.
template <std::size_t Capacity>
class Text {
  static_assert(Capacity > 0, "Tandem: bad range: a Text holds at least one byte");

 public:
  constexpr Text() = default;
  Text(std::string_view text) {
    text = detail::utf8_prefix(text, Capacity);
    size_ = static_cast<Size>(text.size());
    std::copy(text.begin(), text.end(), bytes_.begin());
  }
  Text(const char* text) : Text(std::string_view{text}) {}
  Text(const std::string& text) : Text(std::string_view{text}) {}
  template <std::size_t Other>
  Text(const Text<Other>& other) : Text(other.view()) {}

  static constexpr std::size_t capacity() { return Capacity; }
  constexpr std::string_view view() const { return {bytes_.data(), size()}; }
  constexpr operator std::string_view() const { return view(); }
  constexpr std::size_t size() const { return static_cast<std::size_t>(size_); }
  constexpr bool empty() const { return size_ == 0; }
  constexpr bool operator==(std::string_view other) const { return view() == other; }
  /// Without this, a comparison of two would be ambiguous.
  template <std::size_t Other>
  constexpr bool operator==(const Text<Other>& other) const {
    return view() == other.view();
  }

 private:
  friend detail::LayoutBuilder;
  using Size = detail::Storage<0, Capacity>;

  Size size_ = 0;
  std::array<char, Capacity> bytes_{};
};

/// Up to `Capacity` fields of one type. For a fixed number, use std::array.
template <class T, std::size_t Capacity>
class Array {
  static_assert(Capacity > 0, "Tandem: bad range: an Array holds at least one element");

 public:
  constexpr Array() = default;
  constexpr Array(std::initializer_list<T> items) {
    for (const T& item : items) push_back(item);
  }

  static constexpr std::size_t capacity() { return Capacity; }
  constexpr std::size_t size() const { return static_cast<std::size_t>(size_); }
  constexpr bool empty() const { return size_ == 0; }
  constexpr bool full() const { return size() == Capacity; }

  /// An index past the capacity gives the last place, so a player's number cannot reach outside.
  constexpr T& operator[](std::size_t index) { return items_[std::min(index, Capacity - 1)]; }
  constexpr const T& operator[](std::size_t index) const {
    return items_[std::min(index, Capacity - 1)];
  }

  constexpr T* begin() { return items_.data(); }
  constexpr T* end() { return begin() + size(); }
  constexpr const T* begin() const { return items_.data(); }
  constexpr const T* end() const { return begin() + size(); }

  /// Of the first that equals `item`. If none does, `size()`, which `erase` refuses.
  constexpr std::size_t index_of(const T& item) const {
    return static_cast<std::size_t>(std::find(begin(), end(), item) - begin());
  }
  constexpr bool operator==(const Array& other) const {
    return std::equal(begin(), end(), other.begin(), other.end());
  }

  /// These say whether there was room, or such an element.
  constexpr bool push_back(const T& item) { return insert(size(), item); }
  constexpr bool insert(std::size_t index, const T& item) {
    if (full() || index > size()) return false;
    items_[size()] = item;
    ++size_;
    std::rotate(begin() + index, end() - 1, end());
    return true;
  }
  constexpr bool erase(std::size_t index) {
    if (index >= size()) return false;
    for (--size_; index < size(); ++index) items_[index] = (*this)[index + 1];
    items_[index] = T{};
    return true;
  }

  constexpr void clear() { *this = Array{}; }

 private:
  friend detail::LayoutBuilder;

  detail::Storage<0, Capacity> size_ = 0;
  std::array<T, Capacity> items_{};
};

/// A field, or a struct of them, that only a row's owner and those who predict it receive. Viewers
/// who only draw the row, and `seen`, have its default. It suits velocities and cooldowns.
template <class T>
struct Undrawn : T {
  constexpr Undrawn() = default;
  constexpr Undrawn(const T& value) : T(value) {}
  /// So that a number can be assigned to an `Undrawn<Int>`.
  template <class Value>
    requires(std::is_arithmetic_v<Value> && std::convertible_to<Value, T>)
  constexpr Undrawn(Value value) : T(value) {}
};

}  // namespace tandem
