#include "files.hpp"

#include <algorithm>

namespace tandem::detail::host {
namespace {

std::string_view content_type_of(std::string_view file_name) {
  constexpr std::pair<std::string_view, std::string_view> types[] = {
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".mjs", "text/javascript; charset=utf-8"},
      {".ts", "text/plain; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".txt", "text/plain; charset=utf-8"},
      {".wasm", "application/wasm"},
      {".json", "application/json"},
      {".svg", "image/svg+xml"},
      {".png", "image/png"},
      {".jpg", "image/jpeg"},
      {".webp", "image/webp"},
      {".mp3", "audio/mpeg"},
      {".ogg", "audio/ogg"},
      {".wav", "audio/wav"},
      {".ico", "image/x-icon"},
      {".woff2", "font/woff2"}};
  for (const auto& [extension, type] : types) {
    if (file_name.ends_with(extension)) return type;
  }
  return "application/octet-stream";
}

}  // namespace

Response get_file(EmbeddedFiles files, std::string_view path) {
  const std::string_view name = path == "/" ? "index.html" : path.substr(1);
  const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
  if (file == files.end()) return {.status = 404, .body = "There is no such page.\n"};
  return {.content_type = content_type_of(name), .file = &*file};
}

}  // namespace tandem::detail::host
