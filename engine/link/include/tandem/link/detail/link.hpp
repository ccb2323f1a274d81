#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <tandem/core/bits.hpp>
#include <tandem/core/prefetch.hpp>
#include <tandem/core/time.hpp>
#include <tandem/link/detail/reliable.hpp>
#include <tandem/link/transport.hpp>

namespace tandem::detail {

/// One end of a connection over lossy datagrams. Each datagram is numbered, acknowledges the last
/// 33 from the other end, and carries reliable fragments and then an optional unreliable payload.
class Link {
 public:
  using Sequence = std::int64_t;

  static constexpr std::size_t max_header_bytes = 14;
  /// With IPv6, UDP, DTLS, SCTP and one acknowledgement of SCTP's around it, this stays within the
  /// 1,280 bytes that every IPv6 path carries whole.
  static constexpr std::size_t full_datagram_bytes = 1148;
  static constexpr std::size_t max_payload_bits = (full_datagram_bytes - max_header_bytes) * 8;

  /// Send something, if only an empty datagram, before owing more: an ack reaches only so far back.
  static constexpr int max_acks_owed = 16;

  struct Incoming {
    Sequence sequence = 0;
    bool has_payload = false;
  };

  Link(Transport& transport, std::size_t max_incoming_message, std::uint16_t first_sequence);

  void prefetch() const { prefetch_range(this, &acked_[1]); }
  /// What the next acknowledgement will touch.
  void prefetch_history() const {
    for (const Sequence sequence : {first_unacknowledged_, next_judged_, next_sequence_})
      __builtin_prefetch(&sent_[static_cast<std::size_t>(sequence % remembered)]);
  }

  /// Sends one datagram. `payload` may be null.
  Sequence send(const BitWriter* payload, Time now);

  /// Queues a message, which leaves with the next datagrams. False if the backlog is full.
  bool send_reliable(Bytes message, Haste haste = Haste::urgent) {
    return outgoing_.push(message, haste);
  }
  bool has_urgent_backlog() const { return outgoing_.has_urgent(); }
  std::size_t backlog_bytes() const { return outgoing_.backlog_bytes(); }

  /// Sends up to `most` datagrams of reliable fragments that are due.
  void flush(Time now, int most);

  /// Reads the header of a data datagram, from after its kind. Nothing if it is a repeat, too old,
  /// or malformed; in the last case `in` has failed.
  std::optional<Incoming> open(BitReader& in, Time now);
  /// Acknowledges it. Leave this out if its payload could not be used.
  void accept(Sequence sequence, Time now);

  /// Our datagrams that the last `open` acknowledged for the first time.
  std::span<const Sequence> newly_acknowledged() const { return {acked_.data(), acked_count_}; }
  bool receive_reliable(Buffer& message) { return incoming_.pop(message); }

  /// Accepted since this end last sent.
  int acks_owed() const { return acks_owed_; }

  void sample_rtt(Duration sample);
  Duration rtt() const { return from_seconds(rtt_); }
  /// The mean deviation of the round trip.
  Duration jitter() const { return from_seconds(jitter_); }
  /// Of our datagrams, from 0 to 1.
  double loss() const { return loss_; }
  std::uint64_t bytes_sent() const { return bytes_sent_; }

  /// What congestion is judged by.
  Sequence next_sequence() const { return next_sequence_; }
  std::uint64_t bytes_acknowledged() const { return bytes_acknowledged_; }
  Duration latest_rtt() const { return latest_rtt_; }

 private:
  static constexpr int ack_window = 32;
  static constexpr Sequence remembered = 256;

  struct Sent {
    Time time{};
    FragmentRun fragments;
    std::uint16_t bytes = 0;
    bool acknowledged = false;
  };

  Time resend_before(Time now) const;
  Sent& record_of(Sequence sequence) {
    return sent_[static_cast<std::size_t>(sequence % remembered)];
  }
  void read_acks(BitReader& in, Time now);
  void estimate_loss(Sequence newest_acknowledged);

  Transport* transport_;
  ReliableSender outgoing_;
  ReliableReceiver incoming_;

  Sequence first_sequence_;
  Sequence next_sequence_;
  Sequence first_unacknowledged_;  ///< Or of those that an ack can still reach.

  std::optional<Sequence> newest_received_;
  std::uint32_t earlier_received_ = 0;  ///< Bit i: the one i + 1 before the newest.
  Time newest_arrival_{};
  int acks_owed_ = 0;

  double rtt_ = 0;
  double jitter_ = 0;
  int rtt_samples_ = 0;
  double loss_ = 0;
  Sequence next_judged_;
  Duration latest_rtt_{};
  std::uint64_t bytes_sent_ = 0;
  std::uint64_t bytes_acknowledged_ = 0;

  // Last, so that all the rest shares a few cache lines.
  std::size_t acked_count_ = 0;
  std::array<Sequence, ack_window + 1> acked_{};
  std::array<Sent, remembered> sent_{};
};

}  // namespace tandem::detail
