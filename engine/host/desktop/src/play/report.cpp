#include "play/report.hpp"

#include <cmath>

#include <fmt/core.h>

#include <tandem/core/time.hpp>
#include <tandem/core/utf8.hpp>

namespace tandem::detail::desktop {

std::string Report::json() const {
  // The code is the server's text. Once it is clean, only these two need escaping.
  std::string code;
  for (const char byte : clean_name(room, room.size())) {
    if (byte == '"' || byte == '\\') code += '\\';
    code += byte;
  }
  return fmt::format(
      R"({{"connected":{},"transport":"{}","room":"{}","player":{},"tick":{:.0f},"rtt_ms":{},)"
      R"("jitter_ms":{},"loss":{},"bytes_down":{},"bytes_up":{},"snapshots":{},"checked":{},)"
      R"("mismatches":{},"corrections":{},"resyncs":{},"frames":{}}})",
      connected, transport, code, stats.player.number, std::floor(stats.server_tick),
      to_ms(stats.rtt), to_ms(stats.jitter), stats.loss, stats.bytes_down, stats.bytes_up,
      stats.snapshots, stats.checked, stats.mismatches, stats.corrections, stats.resyncs,
      stats.frames);
}

}  // namespace tandem::detail::desktop
