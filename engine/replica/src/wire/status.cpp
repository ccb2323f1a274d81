#include <tandem/replica/wire/status.hpp>

#include <algorithm>

namespace tandem::detail {
namespace {

constexpr unsigned timing_order = 2;
constexpr unsigned margin_order = 5;
constexpr std::int64_t greatest_margin_ms = 60'000;

InputNumber input_at(const Sections& sections, SnapshotNumber snapshot) {
  return sections.tick_of(snapshot) / sections.game->settings.ticks_per_input();
}

}  // namespace

void SnapshotStatus::write(const Sections& sections, SnapshotNumber snapshot,
                           BitWriter& out) const {
  out.number(static_cast<std::uint64_t>(oldest_age - 1));
  const bool unusual = speed != GameSpeed{} || pace != full_pace;
  out.flag(unusual);
  if (unusual) {
    out.number(static_cast<std::uint64_t>(speed.steps), 8);
    out.number(static_cast<std::uint64_t>(speed.carry));
    out.number(static_cast<std::uint64_t>(full_pace - pace));
  }
  const InputNumber current = input_at(sections, snapshot);
  out.flag(last_input.has_value());
  if (last_input) out.number(static_cast<std::uint64_t>(current - *last_input));
  out.bits(low_bits(missing_inputs, missing_inputs_width), missing_inputs_width);
  out.flag(timing.has_value());
  if (timing) {
    out.signed_number(timing->input - current, timing_order);
    const std::int64_t margin_ms = nearest(to_ms(timing->margin));
    out.signed_number(std::clamp(margin_ms, -greatest_margin_ms, greatest_margin_ms), margin_order);
  }
  if (!sections.game->commands.empty()) out.bits(commands_applied, 8);
  if (sections.has_bulk) out.bits(bulk_needed, 16);
}

SnapshotStatus SnapshotStatus::read(const Sections& sections, SnapshotNumber snapshot,
                                    BitReader& in) {
  SnapshotStatus status;
  status.oldest_age += static_cast<SnapshotNumber>(
      in.number_up_to(static_cast<std::uint64_t>(sections.oldest_baseline - 1)));
  if (in.flag()) {
    const auto tick_length =
        static_cast<std::uint64_t>(sections.game->settings.tick_rate) * GameSpeed::normal;
    status.speed.steps = static_cast<std::int32_t>(in.number_up_to(GameSpeed::fastest, 8));
    status.speed.carry = static_cast<std::int32_t>(in.number_up_to(tick_length));
    status.pace = full_pace - static_cast<int>(in.number_up_to(full_pace - 1));
  }
  const InputNumber current = input_at(sections, snapshot);
  if (in.flag())
    status.last_input = current - static_cast<InputNumber>(in.number_up_to(1ULL << 40));
  status.missing_inputs = static_cast<std::uint8_t>(in.bits(missing_inputs_width));
  if (in.flag()) {
    status.timing = {.input = current + in.signed_number(timing_order),
                     .margin = in.signed_number(margin_order) * 1ms};
  }
  if (!sections.game->commands.empty()) {
    status.commands_applied = static_cast<std::uint8_t>(in.bits(8));
  }
  if (sections.has_bulk) status.bulk_needed = static_cast<std::uint16_t>(in.bits(16));
  return status;
}

}  // namespace tandem::detail
