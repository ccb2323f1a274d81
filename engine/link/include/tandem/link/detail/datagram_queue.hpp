#pragma once

#include <cstddef>
#include <cstdint>

#include <tandem/core/bytes.hpp>

namespace tandem::detail {

/// Datagrams that one thread has written, and another is to send.
class DatagramQueue {
 public:
  bool empty() const { return bytes_.empty(); }

  void push(Bytes datagram) {
    bytes_.push_back(static_cast<std::uint8_t>(datagram.size()));
    bytes_.push_back(static_cast<std::uint8_t>(datagram.size() >> 8));
    bytes_.insert(bytes_.end(), datagram.begin(), datagram.end());
  }

  /// Hands them all to `take`, oldest first.
  template <class Take>
  void drain(Take&& take) {
    for (Bytes rest = bytes_; !rest.empty();) {
      const std::size_t size = rest[0] | (std::size_t{rest[1]} << 8);
      take(rest.subspan(2, size));
      rest = rest.subspan(2 + size);
    }
    bytes_.clear();
  }

 private:
  Buffer bytes_;
};

}  // namespace tandem::detail
