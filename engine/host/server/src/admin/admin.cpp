#include "admin/admin.hpp"

#include "admin/metrics.hpp"
#include "admin/moderation.hpp"
#include "files.hpp"

namespace tandem::detail::host {
namespace {

constexpr std::string_view own_path = "/inspect/";

}  // namespace

Admin::Admin(const detail::Program& program, const ServerConfig& server, Lobby& lobby,
             Hindsight& hindsight)
    : token_(std::string(server.admin_token_file.view())),
      files_(program.front_page),
      lobby_(lobby),
      hindsight_(hindsight),
      inspector_(server, lobby, hindsight) {}

std::optional<Response> Admin::refusal_for(Target target) {
  const std::string shown = AdminToken::shown_by(target);
  if (shown.empty()) return AdminToken::refusal();
  Quotas& quotas = lobby_.bouncer().quotas;
  if (!quotas.may_guess(target.origin, shown, clock_now())) {
    return Response{.status = 429, .body = "Too many wrong tokens have come from your address.\n"};
  }
  if (token_.is(shown)) {
    quotas.note_right(target.origin, shown, clock_now());
    return std::nullopt;
  }
  quotas.note_wrong(target.origin, clock_now());
  return AdminToken::refusal();
}

std::optional<Response> Admin::post(Target target) {
  if (!target.path.starts_with(own_path)) return std::nullopt;
  if (std::optional<Response> refusal = refusal_for(target)) return refusal;
  return moderate(lobby_, target.path.substr(own_path.size()), target.query);
}

std::optional<Response> Admin::get(Target target, const DatagramPort* port) {
  if (target.path == "/metrics") {
    if (std::optional<Response> refusal = target.local ? std::nullopt : refusal_for(target))
      return refusal;
    return Response{.content_type = "text/plain; version=0.0.4; charset=utf-8",
                    .body = metrics_text(lobby_, hindsight_, port)};
  }
  if (target.path == "/inspect") {
    return Response{
        .status = 302,
        .location = "inspect/" + std::string(target.query.empty() ? "" : "?").append(target.query)};
  }
  if (!target.path.starts_with(own_path)) return std::nullopt;

  const std::optional<Response> refusal = refusal_for(target);
  if (target.path == own_path && !files_.empty()) {
    // The page itself holds no secret. It has the token from earlier in its tab, or asks for it.
    const Response page = get_file(files_, "/inspector.html");
    return Response{.status = refusal ? refusal->status : 200U,
                    .content_type = page.content_type,
                    .body = std::string(page.file->content),
                    .private_page = true};
  }
  return refusal ? refusal : inspector_.get(target.path.substr(own_path.size()), target.query);
}

}  // namespace tandem::detail::host
