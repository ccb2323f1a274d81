// The exports of replay.wasm: a recording, the server's rules to run it with, and the game's view.
#include <algorithm>
#include <optional>

#include <tandem/player/screening.hpp>
#include <tandem/render/detail/renderer.hpp>
#include <tandem/replay/detail/field_text.hpp>
#include <tandem/web/solo.hpp>
#include <tandem/web/view.hpp>

#include "platform.hpp"

namespace tandem::detail::web {

namespace page {
void TANDEM_IMPORT(report_text)(const char* name, const char* text, std::size_t size);
void TANDEM_IMPORT(list_seat)(int player, const char* name, std::size_t size, bool bot);
void TANDEM_IMPORT(list_table)(const char* name, std::size_t size, std::size_t rows);
void TANDEM_IMPORT(list_row)(std::uint64_t id, int owner);
void TANDEM_IMPORT(list_field)(const char* name, std::size_t name_size, const char* text,
                               std::size_t size);
}  // namespace page

namespace {

struct Theatre {
  Buffer file;
  std::optional<detail::Recording> recording;
  std::optional<detail::Playback> playback;
  std::optional<host::Screening> screening;
  /// What is shown of a recording that cannot be run.
  std::optional<detail::World> key_frame;

  const detail::World* world() {
    if (screening) return &playback->world();
    return key_frame ? &*key_frame : nullptr;
  }
};

PagePlatform page_platform;
std::optional<Renderer> screen;
std::optional<Theatre> theatre;

void report_text(const char* name, std::string_view text) {
  page::report_text(name, text.data(), text.size());
}

void report_tick(const char* name, Tick tick) { page::report(name, static_cast<double>(tick)); }

}  // namespace

bool TANDEM_EXPORT(open_screen)() {
  if (theatre && theatre->screening) theatre->screening->stage().forget_textures();
  return screen.emplace().usable();
}

/// Closes any recording, and gives the place for the bytes of the next.
std::uint8_t* TANDEM_EXPORT(make_space)(std::size_t size) {
  return theatre.emplace(Buffer(size)).file.data();
}

void TANDEM_EXPORT(seek)(double tick) {
  if (theatre->screening) return theatre->screening->projector().seek(static_cast<Tick>(tick));
  const detail::Recording& recording = *theatre->recording;
  theatre->key_frame = recording.show(recording.key_frame_for(static_cast<Tick>(tick)));
}

/// Reports what it is of. False if it is refused.
bool TANDEM_EXPORT(open_recording)() {
  const detail::Recording& recording = theatre->recording.emplace(theatre->file);
  report_text("problem", recording.problem());
  if (!recording.problem().empty()) return false;
  const detail::Label& label = recording.label();
  report_text("game", label.game);
  report_text("room", label.room);
  report_text("note", label.note);
  page::report("note_player", label.player.number);
  report_tick("note_tick", label.tick);
  report_tick("first_tick", recording.first_tick());
  report_tick("last_tick", recording.last_tick());
  page::report("tick_rate", recording.description().tick_rate());
  page::report("truncated", recording.truncated() ? 1 : 0);

  detail::Playback& playback = theatre->playback.emplace(solo_server(), recording);
  if (playback.has_world())
    theatre->screening.emplace(make_view, page_platform, playback, recording);
  seek(0);
  return true;
}

/// Runs all of it, apart from what is shown, and reports the outcome as `replay FILE` does.
void TANDEM_EXPORT(verify)() {
  detail::Playback playback{solo_server(), *theatre->recording};
  const std::optional<Divergence> divergence = playback.verify();
  report_text("fault", divergence ? divergence->sentence : playback.problem());
  if (!playback.has_world()) return;
  const std::uint64_t hash = playback.world().hash();
  std::string digits;
  for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[(hash >> shift) & 15];
  report_text("state_hash", digits);
}

void TANDEM_EXPORT(watch)(std::uint16_t player) {
  if (theatre->screening) theatre->screening->projector().watch({player});
}

/// The inbox holds the name of the row's table.
void TANDEM_EXPORT(mark)(std::size_t which, std::size_t name_size, std::uint64_t id) {
  const std::vector<TableInfo>& tables = solo_server().tables;
  for (std::size_t t = 0; theatre->screening && t < tables.size(); ++t) {
    if (tables[t].layout->name == page::inbox_text(name_size))
      theatre->screening->mark(which, {t, {id}});
  }
}

void TANDEM_EXPORT(draw_replay)(double width, double height, double density, double ticks,
                                double dt) {
  if (!theatre->screening) return;
  screen->draw(theatre->screening->draw({.size = {width, height}, .density = density}, ticks, dt));
}

void TANDEM_EXPORT(report_place)() {
  report_text("problem", theatre->playback->problem());
  page::report("runs", theatre->screening ? 1 : 0);
  if (const detail::World* world = theatre->world()) report_tick("tick", world->tick);
  if (!theatre->screening) return;
  const detail::Projector& projector = theatre->screening->projector();
  page::report("viewer", projector.viewer().number);
  page::report("ended", projector.ended() ? 1 : 0);
  const detail::World& world = theatre->playback->world();
  const detail::TableData& seats = world.tables[player_table];
  for (std::size_t i = 0; i < seats.size(); ++i) {
    const PlayerId player = seats.head(i).id.player();
    const detail::Seat& seat = *world.seat(player);
    page::list_seat(player.number, seat.name.view().data(), seat.name.view().size(), seat.bot);
  }
}

/// Of each table its first rows, and the two with these ids.
void TANDEM_EXPORT(list_tables)(std::size_t most_rows, std::uint64_t id, std::uint64_t other_id) {
  if (theatre->world() == nullptr) return;
  for (const detail::TableData& table : theatre->world()->tables) {
    const detail::Layout& layout = table.layout();
    page::list_table(layout.name.data(), layout.name.size(), table.size());
    for (std::size_t i = 0; i < table.size(); ++i) {
      const RowHead& head = table.head(i);
      if (i >= most_rows && head.id.bits != id && head.id.bits != other_id) continue;
      page::list_row(head.id.bits, head.owner.number);
      for (std::size_t field = 0; field < layout.root.children.size(); ++field) {
        const std::string_view name = layout.root.children[field].name;
        const std::string text = detail::field_text(layout, field, table.row(i));
        page::list_field(name.data(), name.size(), text.data(), text.size());
      }
    }
  }
}

}  // namespace tandem::detail::web
