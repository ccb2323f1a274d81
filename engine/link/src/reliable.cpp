#include <tandem/link/detail/reliable.hpp>

#include <algorithm>
#include <utility>

namespace tandem::detail {
namespace {

constexpr unsigned number_width = 16;
constexpr unsigned length_order = 4;
/// Upper bounds on the bytes around a run, and around each fragment.
constexpr std::size_t run_overhead = 3;
constexpr std::size_t fragment_overhead = 3;
constexpr std::size_t small_backlog_bytes = 128;

}  // namespace

bool ReliableSender::push(Bytes message, Haste haste) {
  if (backlog_bytes_ + message.size() > max_backlog_bytes) return false;
  do {
    const Bytes piece = message.first(std::min(message.size(), max_fragment_bytes));
    message = message.subspan(piece.size());
    fragments_.push_back({.bytes = {piece.begin(), piece.end()}, .ends_message = message.empty()});
    backlog_bytes_ += piece.size() + fragment_overhead;
  } while (!message.empty());
  if (haste == Haste::urgent)
    urgent_until_ = first_number_ + static_cast<std::int64_t>(fragments_.size());
  return true;
}

std::size_t ReliableSender::first_due(Time resend_before) const {
  for (std::size_t i = 0; i < std::min(fragments_.size(), fragment_window); ++i) {
    if (!fragments_[i].acknowledged && fragments_[i].sent < resend_before) return i;
  }
  return none;
}

FragmentRun ReliableSender::write(BitWriter& out, std::size_t room, Time now, Time resend_before) {
  if (backlog_bytes_ <= small_backlog_bytes && has_urgent()) resend_before = Time::max();
  const std::size_t first = first_due(resend_before);
  FragmentRun run;
  std::size_t used = run_overhead;
  for (std::size_t i = first; i < std::min(fragments_.size(), fragment_window); ++i) {
    Fragment& fragment = fragments_[i];
    used += fragment.bytes.size() + fragment_overhead;
    if (fragment.acknowledged || fragment.sent >= resend_before || used > room) break;
    out.flag(true);
    if (run.count++ == 0) {
      run.first = static_cast<std::uint16_t>(first_number_ + static_cast<std::int64_t>(first));
      out.bits(run.first, number_width);
    }
    out.flag(fragment.ends_message);
    out.number(fragment.bytes.size(), length_order);
    out.bytes(fragment.bytes);
    fragment.sent = now;
  }
  out.flag(false);
  return run;
}

void ReliableSender::acknowledge(FragmentRun run) {
  const std::int64_t first = widen(run.first, number_width, first_number_);
  const std::int64_t end =
      std::min(first + run.count, first_number_ + static_cast<std::int64_t>(fragments_.size()));
  for (std::int64_t n = std::max(first, first_number_); n < end; ++n) {
    fragments_[static_cast<std::size_t>(n - first_number_)].acknowledged = true;
  }
  while (!fragments_.empty() && fragments_.front().acknowledged) {
    backlog_bytes_ -= fragments_.front().bytes.size() + fragment_overhead;
    fragments_.pop_front();
    ++first_number_;
  }
}

void ReliableReceiver::read(BitReader& in) {
  if (!in.flag()) return;
  std::int64_t number = widen(in.bits(number_width), number_width, next_number_);
  do {
    Fragment fragment{.ends_message = in.flag()};
    in.bytes(static_cast<std::size_t>(in.number_up_to(max_fragment_bytes, length_order)),
             fragment.bytes);
    const std::int64_t place = number++ - next_number_;
    if (place >= static_cast<std::int64_t>(fragment_window)) in.fail();
    if (!in.ok() || place < 0) continue;
    const auto index = static_cast<std::size_t>(place);
    if (waiting_.size() <= index) waiting_.resize(index + 1);
    waiting_[index] = std::move(fragment);
  } while (in.flag());
  if (in.ok() && !assemble()) in.fail();
}

bool ReliableReceiver::assemble() {
  auto next = waiting_.begin();
  for (; next != waiting_.end() && *next; ++next, ++next_number_) {
    const std::optional<Fragment>& fragment = *next;
    if (partial_.size() + fragment->bytes.size() > max_bytes_) return false;
    partial_.insert(partial_.end(), fragment->bytes.begin(), fragment->bytes.end());
    if (fragment->ends_message) whole_.push_back(std::exchange(partial_, {}));
  }
  waiting_.erase(waiting_.begin(), next);
  return true;
}

bool ReliableReceiver::pop(Buffer& message) {
  if (whole_.empty()) return false;
  message = std::move(whole_.front());
  whole_.pop_front();
  return true;
}

}  // namespace tandem::detail
