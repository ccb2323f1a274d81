#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace tandem::detail {

inline constexpr std::size_t not_listed = SIZE_MAX;

template <class T, class... Ts>
constexpr std::size_t index_among() {
  constexpr std::array<bool, sizeof...(Ts)> same{std::is_same_v<T, Ts>...};
  for (std::size_t i = 0; i != same.size(); ++i) {
    if (same[i]) return i;
  }
  return not_listed;
}

/// `index_among` the arguments of a template such as Commands<...>.
template <class T, class List>
inline constexpr std::size_t index_in = not_listed;
template <class T, template <class...> class List, class... Ts>
inline constexpr std::size_t index_in<T, List<Ts...>> = index_among<T, Ts...>();

}  // namespace tandem::detail
