#include <tandem/link/detail/link.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include <tandem/link/detail/handshake.hpp>

namespace tandem::detail {
namespace {

constexpr unsigned sequence_width = 16;
constexpr unsigned delay_order = 4;
constexpr std::int64_t longest_delay_ms = 2000;
constexpr std::uint32_t all_received = 0xffffffff;

void write_sequence(BitWriter& out, Link::Sequence sequence) {
  out.bits(low_bits(static_cast<std::uint64_t>(sequence), sequence_width), sequence_width);
}

}  // namespace

Link::Link(Transport& transport, std::size_t max_incoming_message, std::uint16_t first_sequence)
    : transport_(&transport),
      incoming_(max_incoming_message),
      first_sequence_(first_sequence),
      next_sequence_(first_sequence),
      first_unacknowledged_(first_sequence),
      next_judged_(first_sequence) {}

Link::Sequence Link::send(const BitWriter* payload, Time now) {
  // All links share one buffer. It is taken, as a transport may make another link send.
  thread_local std::optional<BitWriter> spare;
  BitWriter datagram = spare ? *std::exchange(spare, std::nullopt) : BitWriter{};
  datagram.clear();
  datagram.reserve(max_datagram_bytes);
  write_kind(datagram, PacketKind::data);
  write_sequence(datagram, next_sequence_);
  datagram.flag(newest_received_.has_value());
  if (newest_received_) {
    write_sequence(datagram, *newest_received_);
    datagram.flag(earlier_received_ != all_received);
    if (earlier_received_ != all_received) datagram.bits(earlier_received_, ack_window);
    const std::int64_t delay_ms = (now - newest_arrival_) / 1ms;
    datagram.number(
        static_cast<std::uint64_t>(std::clamp<std::int64_t>(delay_ms, 0, longest_delay_ms)),
        delay_order);
  }

  const std::size_t room = (max_payload_bits - (payload != nullptr ? payload->size() : 0)) / 8;
  const FragmentRun fragments = outgoing_.write(datagram, room, now, resend_before(now));
  datagram.flag(payload != nullptr);
  if (payload != nullptr) datagram.append(*payload);

  record_of(next_sequence_) = {now, fragments, static_cast<std::uint16_t>(datagram.data().size())};
  acks_owed_ = 0;
  bytes_sent_ += datagram.data().size();
  transport_->send(datagram.data());
  spare = std::move(datagram);
  return next_sequence_++;
}

void Link::flush(Time now, int most) {
  for (; most > 0 && outgoing_.due(resend_before(now)) && !transport_->congested(); --most) {
    send(nullptr, now);
  }
}

Time Link::resend_before(Time now) const {
  // The other end acknowledges with its next datagram, which the constant allows for.
  return now - from_seconds((rtt_samples_ > 0 ? rtt_ : 0.2) + (2 * jitter_) + 0.06);
}

std::optional<Link::Incoming> Link::open(BitReader& in, Time now) {
  acked_count_ = 0;
  const std::uint64_t low = in.bits(sequence_width);
  const Sequence sequence = widen(low, sequence_width, newest_received_.value_or(0));
  if (newest_received_ && sequence <= *newest_received_) {
    const Sequence age = *newest_received_ - sequence;
    if (age == 0 || age > ack_window || ((earlier_received_ >> (age - 1)) & 1) != 0) return {};
  }
  if (in.flag()) read_acks(in, now);
  incoming_.read(in);
  const bool has_payload = in.flag();
  if (!in.ok()) return {};
  return Incoming{sequence, has_payload};
}

void Link::read_acks(BitReader& in, Time now) {
  const Sequence newest = widen(in.bits(sequence_width), sequence_width, next_sequence_);
  const std::uint64_t earlier = in.flag() ? in.bits(ack_window) : all_received;
  const auto delay_ms = static_cast<std::int64_t>(in.number_up_to(longest_delay_ms, delay_order));
  if (newest >= next_sequence_) in.fail();
  if (!in.ok()) return;

  const Sequence oldest_known = std::max(first_unacknowledged_, next_sequence_ - remembered);
  for (Sequence sequence = std::max(newest - ack_window, oldest_known); sequence <= newest;
       ++sequence) {
    Sent& sent = record_of(sequence);
    const bool arrived = sequence == newest || ((earlier >> (newest - sequence - 1)) & 1) != 0;
    if (!arrived || sent.acknowledged) continue;
    sent.acknowledged = true;
    bytes_acknowledged_ += sent.bytes;
    outgoing_.acknowledge(sent.fragments);
    acked_[acked_count_++] = sequence;
    if (sequence == newest && delay_ms < longest_delay_ms) {
      sample_rtt(now - sent.time - (delay_ms * 1ms));
    }
  }
  // An ack that was overtaken may yet speak of an earlier one, so this stays well behind.
  first_unacknowledged_ = std::max(oldest_known, newest - (2 * ack_window));
  while (first_unacknowledged_ <= newest && record_of(first_unacknowledged_).acknowledged)
    ++first_unacknowledged_;
  estimate_loss(newest);
}

void Link::estimate_loss(Sequence newest_acknowledged) {
  // A datagram counts as lost once this many later ones have had their chance.
  constexpr Sequence patience = 16;
  constexpr Sequence memory = 256;
  next_judged_ = std::max(next_judged_, next_sequence_ - remembered);
  for (; next_judged_ + patience <= newest_acknowledged; ++next_judged_) {
    const Sequence weight = std::clamp<Sequence>(next_judged_ - first_sequence_, 32, memory);
    loss_ += ((record_of(next_judged_).acknowledged ? 0 : 1) - loss_) / static_cast<double>(weight);
  }
}

void Link::accept(Sequence sequence, Time now) {
  ++acks_owed_;
  if (newest_received_ && sequence < *newest_received_) {
    earlier_received_ |= 1U << (*newest_received_ - sequence - 1);
    return;
  }
  const Sequence ahead = sequence - newest_received_.value_or(sequence - ack_window - 1);
  const std::uint64_t with_newest = (std::uint64_t{earlier_received_} << 1) | 1;
  earlier_received_ =
      ahead > ack_window ? 0 : static_cast<std::uint32_t>(with_newest << (ahead - 1));
  newest_received_ = sequence;
  newest_arrival_ = now;
}

void Link::sample_rtt(Duration sample) {
  latest_rtt_ = sample;
  double seconds = std::max(to_seconds(sample), 0.0);
  // One stall must not distort the estimate for long; a lasting rise still shows within a second.
  if (rtt_samples_ > 0) seconds = std::min(seconds, (2 * rtt_) + 0.1);
  rtt_samples_ = std::min(rtt_samples_ + 1, 10);
  if (rtt_samples_ > 1) jitter_ += (std::abs(seconds - rtt_) - jitter_) / rtt_samples_;
  rtt_ += (seconds - rtt_) / rtt_samples_;
}

}  // namespace tandem::detail
