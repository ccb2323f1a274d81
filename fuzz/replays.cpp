// Recordings, damaged behind their checksums: shown, verified, and watched.

#include <tandem/replay/detail/field_text.hpp>
#include <tandem/replay/detail/projector.hpp>
#include <tandem/rig/detail/testbed.hpp>

#include "support/games.hpp"
#include "support/target.hpp"

namespace tandem::detail::fuzz {
namespace {

using namespace detail;

constexpr Tick most_ticks = 100;

/// As docs/replays.md lays a file out.
Buffer with_checksums_mended(Bytes input) {
  Buffer file(input.begin(), input.end());
  const auto sum = [&file](std::size_t begin, std::size_t end) {
    std::uint32_t fnv = 0x811c9dc5;
    for (std::size_t i = begin; i < end; ++i) fnv = (fnv ^ file[i]) * 0x01000193;
    for (std::size_t i = 0; i < 4; ++i) file[end + i] = (fnv >> (8 * i)) & 0xff;
  };
  for (std::size_t at = 12; at + 9 <= file.size();) {
    sum(at, at + 5);
    const std::size_t end = at + 9 + BitReader{Bytes(file).subspan(at + 1, 4)}.bits(32);
    if (end + 4 > file.size()) break;
    sum(at + 9, end);
    at = end + 4;
  }
  return file;
}

void show(const Recording& recording) {
  const std::optional<World> world = recording.show(recording.key_frame_for(recording.last_tick()));
  if (!world) return;
  for (const TableData& table : world->tables) {
    for (std::size_t field = 0; table.size() > 0 && field < table.layout().root.children.size();
         ++field) {
      field_text(table.layout(), field, table.row(0));
    }
  }
}

void play(const ServerInfo& server, const Recording& recording) {
  Playback playback{server, recording};
  if (!playback.has_world()) return;
  if (recording.last_tick() - recording.first_tick() <= most_ticks) playback.verify();
  Projector projector{playback, recording};
  projector.seek(recording.first_tick() + 2);
  projector.watch(recording.label().player);
  for (int frame = 0; frame < 3; ++frame) projector.frame(1.5, 0.016);
}

}  // namespace

void try_input(Bytes input) {
  const Buffer file = with_checksums_mended(input);
  const Recording recording{file};
  if (!recording.problem().empty()) return;
  show(recording);
  for (const ServerInfo* server : games()) {
    allowing_missing_rows([&] { play(*server, recording); });
  }
}

std::vector<Buffer> seeds() {
  std::vector<Buffer> files;
  for (const ServerInfo* server : games()) {
    Buffer& file = files.emplace_back();
    const auto record = [&file](Bytes piece) {
      file.insert(file.end(), piece.begin(), piece.end());
    };
    Testbed testbed{*server, 1, {.bots = 1, .record = record}, {}};
    testbed.join({.name = "Zoë"});
    testbed.use_bots();
    testbed.run(400ms);
  }
  return files;
}

}  // namespace tandem::detail::fuzz
