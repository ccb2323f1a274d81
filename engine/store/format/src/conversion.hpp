#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "schema.hpp"

namespace tandem::detail::stored {

/// Throws the StoreError for a change that would lose something.
[[noreturn]] void needs_migration(const std::string& reason);

/// Reads rows that were packed in one shape into a struct of another, matching fields by name.
class Conversion {
 public:
  /// A null `to` reads past them. Throws StoreError if no row could be converted.
  Conversion(const Shape& from, const Layout* to);

  /// The struct's bytes. Throws StoreError if this row is damaged or does not fit.
  std::vector<std::byte> read(Unpacker& in) const;

 private:
  /// A stored field, and where it goes.
  struct Field {
    std::string path;
    Kind kind = Kind::record;
    Range range;
    double steps = 1;
    std::vector<std::string> enumerators;

    const Node* to = nullptr;           ///< Null if it was removed.
    std::size_t first_leaf = 0;         ///< From the first of the struct or element around it.
    std::vector<std::int32_t> numbers;  ///< Of each enumerator now; -1 if it is gone.
    std::vector<Field> children;
  };
  class Reading;

  static Field match(const Shape& from, const Node* to, const std::string& path);

  const Layout* to_;
  bool unchanged_;
  Field root_;
};

}  // namespace tandem::detail::stored
