// The exports of tandem.wasm, besides those of connection.cpp. Rows cross the border as their
// leaves, in `words`; `module/values.ts` gives them their names.
#include <algorithm>
#include <optional>
#include <vector>

#include <tandem/web/module.hpp>

#include "connection.hpp"
#include "page.hpp"

namespace tandem::detail::web {

namespace page {
/// Leaves the input in `words`.
void TANDEM_IMPORT(sample_input)();
}  // namespace page

/// As in `module/frame.ts`.
enum class List : std::uint8_t { all, appeared, changed, vanished, events };

namespace {

std::optional<Client> client;
const FrameData* shown = nullptr;
int shown_session = 0;
std::vector<std::int32_t> words;

void push_leaves(const Layout& layout, const void* object) {
  for (const Leaf& leaf : layout.leaves) words.push_back(leaf.load(object));
}

void take_leaves(const Layout& layout, void* object) {
  for (std::size_t i = 0; i < layout.leaves.size(); ++i) {
    const Leaf& leaf = layout.leaves[i];
    leaf.store(object, std::clamp(words[i], leaf.min, leaf.max));
  }
}

/// Its id, its owner, why it came or went, and its leaves.
void push_row(const TableData& table, std::size_t index, int reason = 0) {
  const RowHead& head = table.head(index);
  words.push_back(static_cast<std::int32_t>(head.id.bits));
  words.push_back(static_cast<std::int32_t>(head.id.bits >> 32));
  words.push_back(head.owner.number);
  words.push_back(reason);
  push_leaves(table.layout(), table.row(index));
}

void push_list(List list, const ShownTable& table) {
  if (list == List::all) {
    for (std::size_t i = 0; i < table.rows.size(); ++i) push_row(table.rows, i);
  } else if (list == List::appeared) {
    for (std::size_t i = 0; i < table.appeared.size(); ++i)
      push_row(table.appeared, i, static_cast<int>(table.appearances[i]));
  } else if (list == List::vanished) {
    for (std::size_t i = 0; i < table.vanished.size(); ++i)
      push_row(table.vanished, i, static_cast<int>(table.removals[i]));
  } else {
    for (const auto [was, now] : table.changed) {
      push_row(table.rows, now);
      push_leaves(table.previous.layout(), table.previous.row(was));
    }
  }
}

}  // namespace

Client& current_client() { return *client; }

/// The inbox holds the name.
void TANDEM_EXPORT(join)(std::size_t name_size) {
  ClientOptions options = options_to_join(name_size, false);
  options.sample_input = [](void* input) {
    page::sample_input();
    take_leaves(*module_game().input, input);
  };
  options.stopwatch = page::now;
  options.follow_rows = true;
  client.emplace(module_game(), std::move(options), page::now());
}

std::int32_t* TANDEM_EXPORT(words_at)() { return words.data(); }

/// Fills `words` with the defaults of that command, or for -1 of the input. Gives how many.
std::size_t TANDEM_EXPORT(blank)(int command) {
  const GameInfo& game = module_game();
  const Layout& layout = command < 0 ? *game.input : *game.commands[command].layout;
  words.clear();
  push_leaves(layout, layout.initial.data());
  return words.size();
}

/// After `blank`.
bool TANDEM_EXPORT(send_command)(std::size_t command) {
  const Layout& layout = *module_game().commands[command].layout;
  std::vector<std::byte> value = layout.initial;
  take_leaves(layout, value.data());
  return client->send_command(command, value.data());
}

void TANDEM_EXPORT(next_frame)() {
  shown = &client->frame(page::now());
  shown_session = client->stats().sessions;
}
int TANDEM_EXPORT(frame_me)() { return shown->me.number; }
double TANDEM_EXPORT(frame_dt)() { return shown->dt; }
double TANDEM_EXPORT(frame_speed)() { return shown->speed; }

/// Fills `words` with that list of the game's table, or kind of event. Gives how many.
std::size_t TANDEM_EXPORT(read_list)(List list, std::size_t index) {
  words.clear();
  // A frame is its session's.
  if (shown_session != client->stats().sessions) return 0;
  if (list != List::events) {
    push_list(list, shown->tables[first_game_table + index]);
    return words.size();
  }
  for (const auto [type, value] : shown->events) {
    if (type != index) continue;
    // So that an event with no fields is counted too.
    words.push_back(0);
    push_leaves(*module_game().events[type].layout, shown->event_values.get(value));
  }
  return words.size();
}

void TANDEM_EXPORT(set_weather)(double rtt_ms, double jitter_ms, double loss_percent) {
  client->set_weather({from_seconds(rtt_ms / 1000), from_seconds(jitter_ms / 1000), loss_percent});
}

}  // namespace tandem::detail::web
