#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <tandem/core/bits.hpp>
#include <tandem/core/queue.hpp>
#include <tandem/core/time.hpp>

// Messages that arrive exactly once and in order, cut into numbered fragments.
namespace tandem::detail {

inline constexpr std::size_t max_fragment_bytes = 1024;
/// A sender stays within this many fragments of its oldest unacknowledged one.
inline constexpr std::size_t fragment_window = 256;

/// The consecutive fragments that one datagram carried.
struct FragmentRun {
  std::uint16_t first = 0;  ///< The low bits of its number.
  std::uint16_t count = 0;
};

enum class Haste : std::uint8_t { urgent, leisurely };

class ReliableSender {
 public:
  static constexpr std::size_t max_backlog_bytes = std::size_t{512} * 1024;

  /// False if the backlog has no room for it.
  bool push(Bytes message, Haste haste = Haste::urgent);
  std::size_t backlog_bytes() const { return backlog_bytes_; }

  bool has_urgent() const { return first_number_ < urgent_until_; }

  /// Whether a fragment is unsent, or unacknowledged since before `resend_before`.
  bool due(Time resend_before) const { return first_due(resend_before) != none; }

  /// Writes what is due and fits in `room` bytes. A small, urgent backlog rides in every datagram,
  /// so that one loss does not cost a command a whole round trip.
  FragmentRun write(BitWriter& out, std::size_t room, Time now, Time resend_before);
  void acknowledge(FragmentRun run);

 private:
  static constexpr std::size_t none = SIZE_MAX;

  struct Fragment {
    Buffer bytes;
    bool ends_message = false;
    bool acknowledged = false;
    Time sent = Time::min();
  };

  std::size_t first_due(Time resend_before) const;

  Queue<Fragment> fragments_;
  std::int64_t first_number_ = 0;
  std::int64_t urgent_until_ = 0;  ///< The number after that of the last urgent fragment.
  std::size_t backlog_bytes_ = 0;
};

class ReliableReceiver {
 public:
  explicit ReliableReceiver(std::size_t longest_message) : max_bytes_(longest_message) {}

  /// Fails `in` if the sender broke a limit.
  void read(BitReader& in);

  /// Takes the next whole message, if there is one. Take them all after each `read`.
  bool pop(Buffer& message);

 private:
  struct Fragment {
    Buffer bytes;
    bool ends_message = false;
  };

  bool assemble();

  std::size_t max_bytes_;
  std::vector<std::optional<Fragment>> waiting_;
  std::int64_t next_number_ = 0;
  Buffer partial_;
  Queue<Buffer> whole_;
};

}  // namespace tandem::detail
