#include <algorithm>
#include <array>
#include <istream>
#include <limits>
#include <set>

#include <tandem/store/detail/archive.hpp>

#include "row_json.hpp"
#include "tally.hpp"
#include "text.hpp"
#include "traveller_entry.hpp"
#include "upgrade.hpp"

namespace tandem::detail {
namespace {

using namespace stored;

constexpr std::int64_t any_count = std::numeric_limits<std::int64_t>::max() - 1;
constexpr std::size_t batch_text_bytes = std::size_t{1} << 20;

/// False at the end. Unlike std::getline, it stops at a limit.
bool read_line(std::istream& in, std::string& line) {
  line.clear();
  for (std::array<char, 4096> piece;; in.clear()) {
    in.getline(piece.data(), piece.size());
    const auto count = static_cast<std::size_t>(in.gcount());
    if (in.bad() || (count == 0 && !in.eof())) throw StoreError("the input could not be read");
    const bool took_newline = in.good();
    line.append(piece.data(), took_newline ? count - 1 : count);
    if (line.size() > max_export_line_bytes) {
      throw StoreError("it is longer than " + std::to_string(max_export_line_bytes >> 20) + " MiB");
    }
    if (took_newline || in.eof()) return took_newline || !line.empty();
  }
}

/// The records after one header.
class WorldImport {
 public:
  WorldImport(Store& store, const StoredWorld& world, const JsonInput& header)
      : store_(&store),
        world_(&world),
        archive_(*world.server, store, world.name),
        was_new_(archive_.is_new()),
        schema_(read_schema(header["schema"])),
        upgrade_(schema_, *world.server) {
    for (const Schema::Table& table : schema_.tables) table_names_.emplace_back(table.shape.name);
  }

  const ServerInfo& server() const { return *world_->server; }

  RecordKey add(const JsonInput& json, std::size_t text_bytes) {
    if (!was_new_) {
      throw StoreError("the store already has a world " + shown(world_->name) +
                       ": import into an empty one");
    }
    RecordPtr record = read_record(json);
    const std::string name = Archive::name_of(record->key);
    if (!batch_names_.insert(name).second || store_->get(world_->name, name)) {
      throw StoreError("the record " + shown(name) + " comes twice");
    }
    RecordKey key = record->key;
    has_records_ = true;
    has_own_record_ = has_own_record_ || key == RecordKey{};
    batch_.push_back(std::move(record));
    batch_bytes_ += text_bytes;
    if (batch_bytes_ >= batch_text_bytes) save_batch();
    return key;
  }

  void finish() {
    if (has_records_ && !has_own_record_) {
      throw StoreError(shown(world_->name) + " ends without the record world");
    }
    save_batch();
  }

 private:
  RecordPtr read_record(const JsonInput& json) const {
    constexpr std::array<std::string_view, 4> members{"key", "tick", "next_id", "rows"};
    json.allow_only(members);
    const std::optional<RecordKey> key = Archive::key_of(json["key"].text());
    if (!key) json["key"].fail("expected world, chunk/X,Y or player/KEY");
    auto record = std::make_shared<Record>(Record{*key, json["tick"].integer(0, any_count)});
    if (*key == RecordKey{}) record->next_id = json["next_id"].digits();
    const JsonInput rows = json["rows"];
    for (std::size_t i = 0; i < rows.size(); ++i) read_row(rows.at(i), *record);
    upgrade_.order_rows(*record);
    return record;
  }

  void read_row(const JsonInput& json, Record& record) const {
    constexpr std::array<std::string_view, 4> members{"table", "id", "audience", "fields"};
    json.allow_only(members);
    const std::size_t table = json["table"].choice(table_names_);
    std::optional<Audience> audience;
    if (json.has("audience")) {
      audience = static_cast<Audience>(json["audience"].choice(audience_names));
    }
    const Buffer packed = pack_json(schema_.tables[table].shape, json["fields"]);
    Unpacker in{packed};
    upgrade_.add_row(record, table, Id{json["id"].digits()}, audience, in);
  }

  void save_batch() {
    archive_.save(batch_);
    batch_.clear();
    batch_names_.clear();
    batch_bytes_ = 0;
  }

  Store* store_;
  const StoredWorld* world_;
  Archive archive_;
  bool was_new_;
  Schema schema_;
  Upgrade upgrade_;
  std::vector<std::string_view> table_names_;
  bool has_records_ = false;
  bool has_own_record_ = false;
  Save batch_;
  std::set<std::string> batch_names_;
  std::size_t batch_bytes_ = 0;
};

class Importer {
 public:
  Importer(Store& store, std::span<const StoredWorld> worlds, Tally& tally)
      : store_(&store), worlds_(worlds), tally_(&tally) {}

  void run(std::istream& in) {
    std::uint64_t number = 1;
    try {
      for (std::string line; read_line(in, line); ++number) {
        if (number == 1 && line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
        if (line.find_first_not_of(" \t\r") != std::string::npos) add_line(line);
      }
      if (!closed_) throw StoreError("the export is cut short: its closing line is missing");
    } catch (const StoreError& error) {
      throw StoreError("line " + std::to_string(number) + ": " + error.what());
    }
  }

 private:
  void add_line(const std::string& line) {
    if (closed_) throw StoreError("nothing may follow the closing line");
    const JsonInput json = JsonInput::parse(line);
    if (json.has("world")) return open_world(json);
    if (json.has("traveller")) return add_traveller(json);
    if (json.has("end")) return close(json);
    if (json.has("unreadable")) {
      throw StoreError("the export lacks a record (" + shown(json["unreadable"].text()) +
                       "): delete this line to import the rest without it");
    }
    if (!world_) throw StoreError("expected a world's header, as store export writes first");
    ++records_;
    tally_->count(world_->server(), world_->add(json, line.size()));
  }

  void add_traveller(const JsonInput& json) {
    const std::string key = json["traveller"].text();
    const TravellerEntry entry = TravellerEntry::read(json["entry"]);
    // Programs that share a database each export all of its travellers.
    const std::optional<TravellerEntry> known = load_traveller(*store_, key);
    if (known && known->exported() != entry.exported()) {
      throw StoreError("the store already has the traveller " + shown(key) +
                       ": import into an empty one");
    }
    save_traveller(*store_, key, entry);
    ++records_;
    tally_->count_traveller(key);
  }

  void open_world(const JsonInput& header) {
    if (world_) world_->finish();
    check_format(header["format"].integer(1, any_count));
    const std::string name = header["world"].text();
    const auto world = std::ranges::find(worlds_, name, &StoredWorld::name);
    if (world == worlds_.end()) {
      throw StoreError("this server has no persistent world " + shown(name));
    }
    if (!opened_.insert(name).second) throw StoreError("the world " + shown(name) + " comes twice");
    world_.emplace(*store_, *world, header);
  }

  void close(const JsonInput& json) {
    const auto compare = [&json](const std::string& what, std::uint64_t read) {
      const auto written = static_cast<std::uint64_t>(json[what].integer(0, any_count));
      if (written == read) return;
      throw StoreError("the closing line counts " + std::to_string(written) + ' ' + what +
                       ", but the export has " + std::to_string(read));
    };
    compare("worlds", opened_.size());
    compare("records", records_);
    if (world_) world_->finish();
    closed_ = true;
  }

  Store* store_;
  std::span<const StoredWorld> worlds_;
  Tally* tally_;
  std::optional<WorldImport> world_;
  std::set<std::string> opened_;
  std::uint64_t records_ = 0;
  bool closed_ = false;
};

}  // namespace

StoreTally import_store(Store& store, std::span<const StoredWorld> worlds, std::istream& in,
                        const Progress& progress) {
  Tally tally{progress};
  store.transaction([&] { Importer{store, worlds, tally}.run(in); });
  return tally.finish();
}

}  // namespace tandem::detail
