#pragma once

#include <tandem/core/ids.hpp>
#include <tandem/core/vec.hpp>
#include <tandem/schema/containers.hpp>
#include <tandem/schema/detail/describe.hpp>
#include <tandem/schema/numbers.hpp>
#include <tandem/schema/rotation.hpp>

/// Lists every member of a struct, inside it and after them. The list gives the struct its wire
/// form, hash, difference, blend and JSON. A struct with no members needs none.
///
/// The structured binding is a second check of completeness, for when counting cannot tell.
#define TANDEM_FIELDS(...)                                                          \
  static constexpr ::std::string_view tandem_field_names() { return #__VA_ARGS__; } \
  template <class TandemVisitor>                                                    \
  void tandem_visit(TandemVisitor&& tandem_visitor) const {                         \
    ::tandem::detail::check_field_count(*this, __VA_ARGS__);                        \
    tandem_visitor(__VA_ARGS__);                                                    \
  }                                                                                 \
  template <class TandemSelf>                                                       \
  static void tandem_bind(const TandemSelf& tandem_self) {                          \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wshadow\"")   \
        [[maybe_unused]] const auto& [__VA_ARGS__] = tandem_self;                   \
    _Pragma("GCC diagnostic pop")                                                   \
  }

/// Defines `enum class Name` as a field type, at namespace scope. Enumerators take no values.
#define TANDEM_ENUM(Name, ...)                      \
  enum class Name : ::std::uint8_t { __VA_ARGS__ }; \
  [[maybe_unused]] constexpr ::std::string_view tandem_enumerators(Name) { return #__VA_ARGS__; }
