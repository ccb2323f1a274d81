#include <tandem/typescript/module.hpp>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>

#include <nlohmann/json.hpp>

namespace tandem::detail::host {
namespace {

using Json = nlohmann::json;
using Layouts = std::vector<const Layout*>;

/// A `Shape` of `web/module/values.ts`. `leaves` are the node's own.
Json shape_of(const Node& node, const Leaf* leaves) {
  switch (node.kind) {
    case Kind::boolean: return {{"kind", "boolean"}};
    case Kind::id: return {{"kind", "id"}};
    case Kind::enumeration: return {{"kind", "enum"}, {"names", node.enumerators}};
    case Kind::text: return {{"kind", "text"}, {"capacity", node.capacity}};
    case Kind::array:
    case Kind::fixed_array: {
      const bool fixed = node.kind == Kind::fixed_array;
      return {{"kind", "list"},
              {"capacity", node.capacity},
              {"fixed", fixed},
              {"of", shape_of(node.children[0], leaves + (fixed ? 0 : 1))},
              {"stride", node.children[0].leaf_count}};
    }
    case Kind::record: {
      Json fields = Json::array();
      for (const Node& field : node.children) {
        fields.push_back({field.name, shape_of(field, leaves), field.leaf_count});
        leaves += field.leaf_count;
      }
      return {{"kind", "record"}, {"fields", fields}};
    }
    default:
      return {{"kind", "number"},
              {"min", leaves->min},
              {"max", leaves->max},
              {"steps", leaves->steps_per_unit},
              {"wraps", leaves->wraps()}};
  }
}

Json shapes_of(const Layouts& layouts) {
  Json named = Json::array();
  std::set<std::string_view> names;
  for (const Layout* layout : layouts) {
    if (!names.insert(layout->name).second) {
      throw std::runtime_error("two structs are named " + std::string(layout->name) +
                               ", which JavaScript cannot tell apart: rename one");
    }
    named.push_back(Json::array({layout->name, shape_of(layout->root, layout->leaves.data())}));
  }
  return named;
}

/// What a field's type does not say.
std::string remark_on(const Node& node, const Leaf& leaf) {
  const auto in_units = [&](std::int32_t steps) {
    std::string text = Json(steps / leaf.steps_per_unit).dump();
    return text.ends_with(".0") ? text.substr(0, text.size() - 2) : text;
  };
  switch (node.kind) {
    case Kind::integer:
    case Kind::real: return in_units(leaf.min) + " to " + in_units(leaf.max) + ".";
    case Kind::angle: return "Radians.";
    case Kind::timer: return "Seconds left.";
    case Kind::counter: return "A count, modulo " + std::to_string(leaf.span()) + ".";
    case Kind::text: return "Up to " + std::to_string(node.capacity) + " bytes.";
    case Kind::array: return "Up to " + std::to_string(node.capacity) + ".";
    default: return "";
  }
}

std::string type_of(const Node& node, const Leaf* leaves, const std::string& indent) {
  std::string type;
  switch (node.kind) {
    case Kind::boolean: return "boolean";
    case Kind::id: return "Id";
    case Kind::player: return "PlayerId";
    case Kind::text: return "string";
    case Kind::enumeration:
      for (const std::string_view name : node.enumerators)
        type += (type.empty() ? "" : " | ") + Json(name).dump();
      return type;
    case Kind::array: ++leaves; [[fallthrough]];
    case Kind::fixed_array:
      return "ReadonlyArray<" + type_of(node.children[0], leaves, indent) + ">";
    case Kind::record:
      if (node.children.empty()) return "Record<string, never>";
      for (const Node& field : node.children) {
        const std::string remark = field.leaf_count > 0 ? remark_on(field, *leaves) : "";
        if (!remark.empty()) type.append(indent).append("  /** ").append(remark).append(" */\n");
        type.append(indent).append("  readonly ").append(field.name).append(": ");
        type.append(type_of(field, leaves, indent + "  ")).append(";\n");
        leaves += field.leaf_count;
      }
      return "{\n" + type + indent + "}";
    default: return "number";
  }
}

std::string types_of(std::string_view name, const Layouts& layouts) {
  std::string text = "export type " + std::string(name) + " = {\n";
  for (const Layout* layout : layouts) {
    text += "  " + Json(layout->name).dump() + ": " +
            type_of(layout->root, layout->leaves.data(), "  ") + ";\n";
  }
  return text + "};\n\n";
}

template <class List>
Layouts layouts_in(const List& list) {
  Layouts layouts;
  layouts.reserve(list.size());
  for (const auto& each : list) layouts.push_back(each.layout);
  return layouts;
}

void write_around(const std::filesystem::path& source, const std::filesystem::path& target,
                  const std::string& before, const std::string& after) {
  std::ofstream out(target);
  out << before << std::ifstream(source).rdbuf() << after << std::flush;
  if (!out) throw std::runtime_error("cannot make " + target.string() + " from " + source.string());
}

void write_files(const GameInfo& game, const std::filesystem::path& sources,
                 const std::filesystem::path& folder) {
  const Layouts tables = layouts_in(std::span(game.tables).subspan(first_game_table));
  const Layouts commands = layouts_in(game.commands);
  const Layouts events = layouts_in(game.events);
  const Layout& input = *game.input;

  const Json shapes{{"tables", shapes_of(tables)},
                    {"input", shape_of(input.root, input.leaves.data())},
                    {"commands", shapes_of(commands)},
                    {"events", shapes_of(events)}};
  write_around(sources / "module.js", folder / "tandem.js",
               "const TANDEM_SHAPES=" + shapes.dump() + ";\n", "");

  write_around(sources / "api.ts", folder / "tandem.d.ts",
               "// Generated from the game's field lists.\n",
               "\n" + types_of("Tables", tables) + types_of("Commands", commands) +
                   types_of("Events", events) +
                   "export type Input = " + type_of(input.root, input.leaves.data(), "") + R"(;

export type Game = { tables: Tables; input: Input; commands: Commands; events: Events };

/** Gives a client that has a seat. A refusal is an Error that is also an `Ended`. */
export declare function connect(options?: JoinOptions): Promise<Client<Game>>;
)");
}

}  // namespace

int write_module(const GameInfo& game, int argc, const char* const* argv) {
  try {
    if (argc != 3) throw std::runtime_error("expected SOURCES and FOLDER");
    write_files(game, argv[1], argv[2]);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "error: Tandem: " << error.what() << '\n';
    return 1;
  }
}

}  // namespace tandem::detail::host
