#include <tandem/store/detail/archive.hpp>

#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

#include "text.hpp"
#include "upgrade.hpp"

namespace tandem::detail {
namespace {

using namespace stored;

constexpr std::string_view format_key = "format";
constexpr std::string_view schemas_key = "schemas";

std::string_view as_text(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// 0 if `text` is not a number.
int whole_number(std::string_view text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return end == text.data() + text.size() ? number : 0;
}

bool has_entries(Store& store, std::string_view world) {
  struct Found {};
  try {
    store.scan(world, "", [](std::string_view, Bytes) { throw Found{}; });
  } catch (const Found&) {
    return true;
  }
  return false;
}

}  // namespace

class Archive::State {
 public:
  State(const ServerInfo& server, Store& store, std::string world)
      : server_(&server), store_(&store), world_(std::move(world)) {
    try {
      read_schemas();
      add_present_schema();
    } catch (const StoreAway&) {
      throw;
    } catch (const StoreError& error) {
      throw StoreError("the world " + shown(world_) + " cannot be opened: " + error.what());
    }
  }

  bool is_new() const { return stored_schemas_ == 0; }

  RecordPtr load(const RecordKey& key) {
    const std::string name = name_of(key);
    if (const std::optional<Buffer> value = store_->get(world_, name)) return read(name, *value);
    // Every save has it. A new one would hand out ids that saved rows already have.
    if (key == RecordKey{} && !is_new()) throw unreadable(name, "it is missing");
    return nullptr;
  }

  void save(const Save& save) {
    if (save.empty()) return;
    std::vector<Store::Entry> entries;
    entries.reserve(save.size() + 2);
    for (const RecordPtr& record : save) {
      std::string name = name_of(record->key);
      Buffer value = seal(name, encode(*record));
      entries.push_back({std::move(name), std::move(value)});
    }
    if (stored_schemas_ < schemas_.size()) add_description(entries);
    store_->put(world_, entries);
    stored_schemas_ = schemas_.size();
  }

  void for_each(const std::function<void(const Record&)>& visit, const Unreadable& skip) {
    store_->scan(world_, "", [&](std::string_view name, Bytes value) {
      if (name == format_key || name == schemas_key) return;
      RecordPtr record;
      try {
        record = read(name, value);
      } catch (const StoreError& error) {
        if (!skip) throw;
        return skip(name, error.what());
      }
      visit(*record);
    });
  }

 private:
  void read_schemas() {
    const std::optional<Buffer> format = store_->get(world_, format_key);
    if (!format) {
      if (has_entries(*store_, world_)) damaged("its format's version is missing");
      return;
    }
    if (whole_number(as_text(*format)) < 1) damaged("its format's version is not a number");
    check_format(whole_number(as_text(*format)));

    const std::optional<Buffer> sealed = store_->get(world_, schemas_key);
    if (!sealed) damaged("its schemas are missing");
    try {
      const JsonInput list = JsonInput::parse(as_text(unseal(schemas_key, *sealed)));
      for (std::size_t i = 0; i < list.size(); ++i) schemas_.push_back(read_schema(list.at(i)));
    } catch (const StoreError& error) {
      throw StoreError(std::string{"its list of schemas cannot be read: "} + error.what());
    }
    if (schemas_.empty()) damaged("its schemas are missing");
    stored_schemas_ = schemas_.size();
  }

  void add_present_schema() {
    Schema present = schema_of(*server_);
    // What could not be read back must not be written.
    read_schema(JsonInput::parse(to_json(present)));
    present_ = std::ranges::find(schemas_, present) - schemas_.begin();
    if (present_ == schemas_.size()) schemas_.push_back(std::move(present));

    // The newest first, as a later version explains whatever else is wrong.
    for (std::size_t i = schemas_.size(); i-- > 0;) upgrades_.emplace_back(schemas_[i], *server_);
    std::ranges::reverse(upgrades_);

    std::size_t saved = 0;
    for (const TableInfo& table : server_->tables) {
      table_numbers_.push_back(table.saved == Saved::no ? std::nullopt : std::optional{saved++});
    }
  }

  void add_description(std::vector<Store::Entry>& entries) const {
    const std::string format = std::to_string(format_version);
    entries.push_back({std::string{format_key}, {format.begin(), format.end()}});
    std::string list;
    for (const Schema& schema : schemas_) list += (list.empty() ? '[' : ',') + to_json(schema);
    list += ']';
    entries.push_back({std::string{schemas_key}, seal(schemas_key, {list.begin(), list.end()})});
  }

  Buffer encode(const Record& record) const {
    Packer out;
    out.number(present_);
    out.number(static_cast<std::uint64_t>(record.tick));
    out.number(record.next_id);
    out.number(record.rows.size());
    for (const SavedRow& row : record.rows) {
      const TableInfo& table = server_->tables[row.table];
      if (!table_numbers_[row.table]) {
        throw StoreError(std::string{table.layout->name} + " is not a saved table");
      }
      out.number(*table_numbers_[row.table]);
      out.word(row.id.bits);
      // So that a table whose audience is narrowed later also hides its old rows.
      out.number(row.audience == table.audience ? 0 : static_cast<unsigned>(row.audience) + 1);
      out.row(*table.layout, row.value->data());
    }
    return out.finish();
  }

  void decode(Unpacker in, Record& record) const {
    const auto below = [&in](std::uint64_t limit, const char* what) {
      const std::uint64_t number = in.number();
      if (number >= limit) damaged(std::string{what} + " is out of range");
      return number;
    };
    const Upgrade& upgrade = upgrades_[below(upgrades_.size(), "its schema's number")];
    record.tick = static_cast<Tick>(below(std::numeric_limits<Tick>::max(), "its tick"));
    record.next_id = in.number();
    for (std::uint64_t left = in.number(); left > 0; --left) {
      const std::size_t table = below(upgrade.table_count(), "a table's number");
      const Id id{in.word()};
      std::optional<Audience> audience;
      if (const auto code = below(audience_names.size() + 1, "an audience"); code > 0) {
        audience = static_cast<Audience>(code - 1);
      }
      upgrade.add_row(record, table, id, audience, in);
    }
    if (!in.finished()) damaged("it goes on after its last row");
    upgrade.order_rows(record);
  }

  RecordPtr read(std::string_view name, Bytes value) const {
    std::optional<RecordKey> key = key_of(name);
    if (!key) throw unreadable(name, "no record has such a key");
    auto record = std::make_shared<Record>(Record{.key = std::move(*key)});
    try {
      decode(Unpacker{unseal(name, value)}, *record);
    } catch (const StoreError& error) {
      throw unreadable(name, error.what());
    }
    return record;
  }

  StoreError unreadable(std::string_view name, const char* reason) const {
    return StoreError{shown(world_) + ": the record " + shown(name) + " cannot be read: " + reason};
  }

  const ServerInfo* server_;
  Store* store_;
  std::string world_;
  std::vector<Schema> schemas_;  ///< The last is not in the store until a record needs it.
  std::size_t stored_schemas_ = 0;
  std::size_t present_ = 0;
  std::vector<Upgrade> upgrades_;                          ///< From each schema.
  std::vector<std::optional<std::size_t>> table_numbers_;  ///< In the present schema.
};

Archive::Archive(const ServerInfo& server, Store& store, std::string world)
    : state_(std::make_unique<State>(server, store, std::move(world))) {}

Archive::~Archive() = default;

bool Archive::is_new() const { return state_->is_new(); }

RecordPtr Archive::load(const RecordKey& key) { return state_->load(key); }

void Archive::save(const Save& save) { state_->save(save); }

void Archive::for_each(const std::function<void(const Record&)>& visit, const Unreadable& skip) {
  state_->for_each(visit, skip);
}

std::string Archive::name_of(const RecordKey& key) {
  if (key.kind == Saved::with_player) return "player/" + key.player;
  if (key.kind != Saved::with_chunk) return "world";
  return "chunk/" + std::to_string(key.chunk.cell().x) + "," + std::to_string(key.chunk.cell().y);
}

std::optional<RecordKey> Archive::key_of(std::string_view name) {
  const std::string_view rest = name.substr(name.find('/') + 1);
  const std::size_t comma = rest.find(',');
  RecordKey key;
  if (name.starts_with("player/") && is_utf8(rest)) {
    key = RecordKey::of_player(std::string{rest});
  } else if (name.starts_with("chunk/") && comma != std::string_view::npos) {
    key =
        RecordKey::of({whole_number(rest.substr(0, comma)), whole_number(rest.substr(comma + 1))});
  }
  // Each record has one spelling.
  return name_of(key) == name ? std::optional{std::move(key)} : std::nullopt;
}

}  // namespace tandem::detail
