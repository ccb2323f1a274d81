#include "admin/admin.hpp"

#include "admin/metrics.hpp"
#include "files.hpp"

namespace tandem::host {

Admin::Admin(const detail::Program& program, const ServerConfig& server, const Lobby& lobby,
             Hindsight& hindsight)
    : token_(std::string(server.admin_token_file.view())),
      files_(program.front_page),
      lobby_(lobby),
      hindsight_(hindsight),
      inspector_(server, lobby, hindsight) {}

std::optional<Response> Admin::get(Target target, const DatagramPort* port) {
  constexpr std::string_view folder = "/inspect/";
  if (target.path == "/metrics") {
    if (!target.local && !token_.is_shown_by(target)) return AdminToken::refusal();
    return Response{.content_type = "text/plain; version=0.0.4; charset=utf-8",
                    .body = metrics_text(lobby_, hindsight_, port)};
  }
  if (target.path == "/inspect") {
    return Response{
        .status = 302,
        .location = "inspect/" + std::string(target.query.empty() ? "" : "?").append(target.query)};
  }
  if (!target.path.starts_with(folder)) return std::nullopt;

  const bool admitted = token_.is_shown_by(target);
  if (target.path == folder && !files_.empty()) {
    // The page itself holds no secret. It has the token from earlier in its tab, or asks for it.
    const Response page = get_file(files_, "/inspector.html");
    return Response{.status = admitted ? 200U : 401U,
                    .content_type = page.content_type,
                    .body = std::string(page.file->content)};
  }
  return admitted ? inspector_.get(target.path.substr(folder.size()), target.query)
                  : AdminToken::refusal();
}

}  // namespace tandem::host
