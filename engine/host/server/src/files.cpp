#include "files.hpp"

#include <algorithm>

namespace tandem::host {
namespace {

std::string_view content_type_of(std::string_view file_name) {
  constexpr std::pair<std::string_view, std::string_view> types[] = {
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".txt", "text/plain; charset=utf-8"},
      {".wasm", "application/wasm"},
      {".json", "application/json"},
      {".svg", "image/svg+xml"},
      {".png", "image/png"},
      {".ico", "image/x-icon"},
      {".woff2", "font/woff2"}};
  for (const auto& [extension, type] : types) {
    if (file_name.ends_with(extension)) return type;
  }
  return "application/octet-stream";
}

}  // namespace

Response get_file(detail::EmbeddedFiles files, std::string_view path) {
  const std::string_view name = path == "/" ? "index.html" : path.substr(1);
  const auto file = std::ranges::find(files, name, &detail::EmbeddedFile::name);
  if (file == files.end()) return {.status = 404, .body = "There is no such page.\n"};
  return {.content_type = content_type_of(name), .file = &*file};
}

}  // namespace tandem::host
