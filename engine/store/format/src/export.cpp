#include <deque>
#include <ostream>

#include <tandem/store/detail/archive.hpp>

#include "row_json.hpp"
#include "tally.hpp"
#include "text.hpp"
#include "traveller_entry.hpp"

namespace tandem::detail {
namespace {

using namespace stored;

std::string record_line(const ServerInfo& server, const Record& record) {
  std::string line = "{\"key\":" + json_string(Archive::name_of(record.key)) +
                     ",\"tick\":" + std::to_string(record.tick);
  if (record.key == RecordKey{}) {
    line += ",\"next_id\":" + json_string(std::to_string(record.next_id));
  }
  line += ",\"rows\":[";
  for (const SavedRow& row : record.rows) {
    const TableInfo& table = server.tables[row.table];
    if (line.back() != '[') line += ',';
    line += "{\"table\":" + json_string(table.layout->name) +
            ",\"id\":" + json_string(std::to_string(row.id.bits));
    if (row.audience != table.audience) {
      line +=
          ",\"audience\":" + json_string(audience_names[static_cast<std::size_t>(row.audience)]);
    }
    line += ",\"fields\":";
    append_json(*table.layout, row.value->data(), line);
    line += '}';
  }
  return line + "]}";
}

class Exporter {
 public:
  Exporter(std::ostream& out, Tally& tally) : out_(&out), tally_(&tally) {}

  void add_world(const StoredWorld& world, Archive& archive) {
    write("{\"world\":" + json_string(world.name) +
          ",\"format\":" + std::to_string(format_version) +
          ",\"schema\":" + to_json(schema_of(*world.server)) + '}');
    ++worlds_;
    bool lacks_own_record = !archive.is_new();
    const auto visit = [&](const Record& record) {
      const std::string line = record_line(*world.server, record);
      if (line.size() > max_export_line_bytes) {
        tally_->add_problem(shown(world.name) + ": the record " +
                            shown(Archive::name_of(record.key)) + " is too long to be imported");
      }
      write(line);
      ++records_;
      if (record.key == RecordKey{}) lacks_own_record = false;
      tally_->count(*world.server, record.key);
    };
    archive.for_each(visit, [&](std::string_view name, const std::string& problem) {
      if (name == Archive::name_of({})) lacks_own_record = false;
      add_gap(problem);
    });
    if (lacks_own_record) add_gap(shown(world.name) + ": the record world is missing");
  }

  void add_travellers(Store& store) {
    const auto visit = [this](const std::string& key, const TravellerEntry& entry) {
      write("{\"traveller\":" + json_string(key) + ",\"entry\":" + entry.exported() + '}');
      ++records_;
      tally_->count_traveller(key);
    };
    for_each_traveller(store, visit, [this](const std::string& problem) { add_gap(problem); });
  }

  void finish() {
    write(R"({"end":true,"worlds":)" + std::to_string(worlds_) +
          ",\"records\":" + std::to_string(records_) + '}');
    out_->flush();
    check_stream();
  }

 private:
  /// An import stops at this line, so that no record is given up unnoticed.
  void add_gap(const std::string& problem) {
    write("{\"unreadable\":" + json_string(problem) + '}');
    tally_->add_problem(problem);
    tally_->report();
  }

  void write(const std::string& line) {
    *out_ << line << '\n';
    check_stream();
  }

  void check_stream() const {
    if (!*out_) throw StoreError("the export could not be written, and is incomplete");
  }

  std::ostream* out_;
  Tally* tally_;
  std::uint64_t worlds_ = 0;
  std::uint64_t records_ = 0;
};

}  // namespace

StoreTally export_store(Store& store, std::span<const StoredWorld> worlds, std::ostream& out,
                        const Progress& progress) {
  Tally tally{progress};
  Exporter exporter{out, tally};
  store.transaction([&] {
    // A world that is refused is so before the first line.
    std::deque<Archive> archives;
    for (const StoredWorld& world : worlds) archives.emplace_back(*world.server, store, world.name);
    for (std::size_t i = 0; i < worlds.size(); ++i) exporter.add_world(worlds[i], archives[i]);
    exporter.add_travellers(store);
  });
  exporter.finish();
  return tally.finish();
}

}  // namespace tandem::detail
