#include <tandem/replica/wire/input_code.hpp>

#include <algorithm>

#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {
namespace {

constexpr unsigned number_width = 16;
constexpr InputNumber longest_run = 16;

InputNumber inputs_per_second(const GameInfo& game) {
  return game.settings.tick_rate / game.settings.ticks_per_input();
}

InputNumber inputs_that_fit(const Layout& layout) {
  std::size_t worst_bits = 1;
  for (const Leaf& leaf : layout.leaves) worst_bits += (2U * leaf.bits) + 4;
  return std::min(static_cast<InputNumber>((Link::max_payload_bits - 64) / worst_bits),
                  longest_run);
}

}  // namespace

InputTape::InputTape(const GameInfo& game)
    : layout_(game.tables[input_table].layout),
      reach_(inputs_per_second(game) * seconds_kept),
      repeats_(std::max<InputNumber>(inputs_per_second(game) * repeat_ms / 1000, 1)),
      most_per_datagram_(inputs_that_fit(*layout_)),
      entries_(static_cast<std::size_t>(reach_ + repeats_ + 2)),
      values_(entries_.size() * layout_->size),
      reading_(layout_->size) {}

void* InputTape::record(InputNumber number, Link::Sequence source) {
  entries_[index_of(number)] = {number, static_cast<std::int32_t>(source),
                                entries_[index_of(number)].late};
  void* value = &values_[index_of(number) * layout_->size];
  std::memcpy(value, layout_->initial.data(), layout_->size);
  return value;
}

void InputTape::erase_after(InputNumber number) {
  for (Entry& entry : entries_) {
    if (entry.number > number) entry = {};
  }
}

const void* InputTape::find(InputNumber number) const {
  if (number < 0 || entries_[index_of(number)].number != number) return nullptr;
  return &values_[index_of(number) * layout_->size];
}

const void* InputTape::effective(InputNumber number) const {
  for (InputNumber earlier = number; earlier >= number - repeats_; --earlier) {
    if (const void* value = find(earlier)) return value;
  }
  return layout_->initial.data();
}

void InputTape::write(InputNumber oldest, InputNumber newest, BitWriter& out) const {
  oldest = std::max(oldest, newest - most_per_datagram_ + 1);
  InputNumber first = newest;
  while (first > oldest && find(first - 1) != nullptr) --first;
  out.bits(low_bits(static_cast<std::uint64_t>(newest), number_width), number_width);
  out.number(static_cast<std::uint64_t>(newest - first), 1);
  write_object(*layout_, find(first), out);
  for (InputNumber n = first + 1; n <= newest; ++n)
    write_changes(*layout_, find(n - 1), find(n), out);
}

InputNumber InputTape::read(BitReader& in, InputNumber next, Link::Sequence source) {
  const InputNumber newest = widen(in.bits(number_width), number_width, next);
  const InputNumber first = newest - static_cast<InputNumber>(in.number_up_to(longest_run - 1, 1));
  for (InputNumber n = first; n <= newest; ++n) {
    (n == first ? read_object : read_changes)(*layout_, in, reading_.data());
    if (n >= 0 && n < next && find(n) == nullptr)
      entries_[index_of(n)].late = static_cast<std::uint16_t>(n);
    if (!in.ok() || n < next || n >= next + reach_) continue;
    // A client whose clock jumped back samples some inputs again: its later word stands.
    const auto held_from = static_cast<std::uint32_t>(entries_[index_of(n)].source);
    if (find(n) != nullptr && widen(held_from, 32, source) > source) continue;
    std::memcpy(record(n, source), reading_.data(), layout_->size);
  }
  return newest;
}

}  // namespace tandem::detail
