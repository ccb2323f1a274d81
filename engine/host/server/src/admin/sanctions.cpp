#include "admin/sanctions.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <fstream>
#include <memory>
#include <system_error>

#include "io/files.hpp"
#include "io/text.hpp"
#include "log.hpp"

namespace tandem::detail::host {
namespace {

using List = std::vector<Sanction>;

constexpr std::string_view stored_world = "@sanctions";
constexpr std::string_view stored_key = "list";
constexpr Duration exchange_interval = 3s;
constexpr std::size_t most_unwritten = 100;

List read_list(std::string_view text) {
  try {
    const Json document = Json::parse(text);
    if (document.at("version").get<int>() > Sanctions::version) {
      throw detail::StoreError("the list of bans was written by a newer version");
    }
    List list;
    for (const Json& each : document.at("sanctions")) {
      list.push_back({each.at("id"), each.at("kind") == "ban", each.at("address"),
                      each.at("identity"), each.at("name"), each.at("until")});
    }
    return list;
  } catch (const Json::exception& error) {
    throw detail::StoreError(fmt::format("the list of bans is damaged: {}", error.what()));
  }
}

std::string text_of_list(const List& list) {
  Json sanctions = Json::array();
  for (const Sanction& each : list) sanctions.push_back(each.json());
  return Json{{"version", Sanctions::version}, {"sanctions", std::move(sanctions)}}.dump(1) + '\n';
}

void write_file(const std::filesystem::path& file, const std::string& text) {
  std::filesystem::create_directories(file.parent_path());
  const std::string partial = file.string() + ".partial";
  if (!(std::ofstream(partial) << text << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + partial);
  }
  rename_durably(partial, file);
}

}  // namespace

bool Sanction::lapsed() const {
  return until != 0 &&
         std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()) >= until;
}

Json Sanction::json() const {
  return {{"id", id},          {"kind", bans ? "ban" : "mute"},
          {"address", origin}, {"identity", identity},
          {"name", name},      {"until", until}};
}

Sanctions::Sanctions(EventLoop& loop, std::filesystem::path file, detail::Database* shared,
                     std::function<void()> on_change)
    : file_(std::move(file)),
      shared_(shared),
      on_change_(std::move(on_change)),
      next_exchange_(loop, [this] { exchange(); }) {
  next_exchange_.set(clock_now());
  if (std::error_code ignored; shared_ != nullptr || !std::filesystem::exists(file_, ignored))
    return;
  try {
    list_ = read_list(read_small_file(file_));
  } catch (const detail::StoreError& error) {
    throw detail::StoreError(fmt::format("{}: {}", file_.string(), error.what()));
  }
}

const Sanction* Sanctions::find(bool bans, std::string_view origin,
                                std::string_view identity) const {
  const Sanction* found = nullptr;
  for (const Sanction& each : list_) {
    const bool meant = (!origin.empty() && each.origin == origin) ||
                       (!identity.empty() && each.identity == identity);
    if (each.bans != bans || !meant || each.lapsed()) continue;
    if (each.until == 0) return &each;
    if (found == nullptr || each.until > found->until) found = &each;
  }
  return found;
}

void Sanctions::add(const Sanction& sanction) {
  if (list_.size() >= most)
    throw std::length_error("There are 1,000 bans and mutes. Lift one first.");
  make([sanction](List& list) {
    // It may be done again after an answer was lost.
    if (std::ranges::count(list, sanction.id, &Sanction::id) == 0) list.push_back(sanction);
  });
}

void Sanctions::lift(const std::string& id) {
  make([id](List& list) {
    std::erase_if(list, [&](const Sanction& each) { return each.id == id; });
  });
}

void Sanctions::make(const Change& change) {
  List changed = list_;
  change(changed);
  if (shared_ == nullptr) {
    write_file(file_, text_of_list(changed));
  } else {
    if (unwritten_.size() == most_unwritten) throw std::length_error("The database is away.");
    unwritten_.push_back(change);
    if (!exchanging_) next_exchange_.set(clock_now());
  }
  list_ = std::move(changed);
  on_change_();
}

void Sanctions::exchange() {
  if (std::erase_if(list_, std::mem_fn(&Sanction::lapsed)) > 0) on_change_();
  if (shared_ == nullptr) return next_exchange_.set(clock_now() + exchange_interval);

  const auto stored = std::make_shared<List>();
  const auto work = [stored, changes = unwritten_](detail::Store& store) {
    const auto read = [&] {
      const std::optional<Buffer> value = store.get(stored_world, stored_key);
      *stored = value ? read_list(text_of(*value)) : List{};
      std::erase_if(*stored, std::mem_fn(&Sanction::lapsed));
    };
    if (changes.empty()) return read();
    store.transaction([&] {
      store.hold(stored_world, stored_key);
      read();
      for (const Change& change : changes) change(*stored);
      const std::string text = text_of_list(*stored);
      store.put(stored_world, std::array{detail::Store::Entry{std::string(stored_key),
                                                              {text.begin(), text.end()}}});
    });
  };
  const auto done = [this, stored,
                     written = std::ssize(unwritten_)](const detail::Database::Outcome& outcome) {
    exchanging_ = false;
    if (!outcome.away && std::exchange(problem_, outcome.problem) != outcome.problem && !outcome) {
      log(LogLevel::error, "{}", outcome.problem);
    }
    if (outcome) unwritten_.erase(unwritten_.begin(), unwritten_.begin() + written);
    next_exchange_.set(clock_now() +
                       (outcome && !unwritten_.empty() ? Duration{} : exchange_interval));
    if (!outcome) return;
    for (const Change& change : unwritten_) change(*stored);
    if (std::ranges::equal(list_, *stored, {}, &Sanction::id, &Sanction::id)) return;
    list_ = std::move(*stored);
    on_change_();
  };
  exchanging_ = true;
  shared_->run(detail::Database::Lane::reading, work, done);
}

}  // namespace tandem::detail::host
