#pragma once

#include <cstddef>

#include <tandem/sim/tables.hpp>

namespace tandem::detail {

/// A range of `make(0)` to `make(size - 1)`.
template <class Make>
class Made : public Indexed<Made<Make>> {
 public:
  Made(std::size_t size, Make make) : size_(size), make_(make) {}
  std::size_t size() const { return size_; }
  auto operator[](std::size_t index) const { return make_(index); }

 private:
  std::size_t size_;
  Make make_;
};

}  // namespace tandem::detail
