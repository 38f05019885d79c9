/* fovkit report: its files, and its page in a browser. */
#include <glib/gstdio.h>
#include <libxml/parser.h>
#include <string.h>
#include <unistd.h>

#include "bench/invented.h"
#include "results/results.h"

static const char *const hostile_names[] = {
    "<b><img src=x onerror=f()>", "\"`touch ran`\" '$x' \\n @m", "=1+1,\"&#x41;&lt;{^_}%s",
    "WWWWWWWWWWWWWWWW too long for any plot to hold in full MMMMMMMMMMMMMMMM"};

/* The golden results, and more maps, with those names. */
static json_t *hostile_results()
{
    json_t *root = golden_results();
    json_object_set_new(invented_facts(root), "cpu", json_string("<script>f()</script>"));
    for (size_t i = 0; i < COUNT_OF(hostile_names); i++) {
        json_object_set_new(
            json_object_get(invented_facts(root), "maps"), hostile_names[i],
            json_pack("{ss si si}", "kind", "file", "width", 40 << i, "height", 40));
        for (int radius = 8; radius <= 32; radius *= 4) {
            invent(root, 30.0 * radius, "fov/shadow/auto/%s/r%d", hostile_names[i], radius);
            invent(root, 40.0 * radius, "fov/shadow/libtcod/%s/r%d", hostile_names[i], radius);
        }
    }
    return root;
}

/* Lasts until the next call. */
static const char *contents(const char *path)
{
    static char *text;
    g_clear_pointer(&text, g_free);
    if (!g_file_get_contents(path, &text, nullptr, nullptr)) fail_msg("%s is missing", path);
    return text;
}

static void report(const json_t *root, const char *options)
{
    save_results(root, "results.json");
    assert_contains(command_output(command_run("report results.json %s --out page", options)),
                    "index.html");
}

static void the_page_opens_with_the_choice_and_has_its_figures(void **)
{
    g_autoptr(json_t) root = golden_results();
    report(root, "--need symmetric --radius 8");
    const char *page = contents("page/index.html");
    assert_contains(page, "<h1>Use symmetric (avx2)</h1>");
    static const char *const sections[] = {"choice",   "speed",   "scaling",  "options",
                                           "memory",   "kernels", "fog",      "correctness",
                                           "pictures", "gallery", "platforms"};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        g_autofree char *section = g_strdup_printf("<section id=\"%s\">", sections[i]);
        assert_contains(page, section);
    }
    g_autoptr(results) run = results_from_json(root, "golden", nullptr);
    spread time = results_find(run, "fov/mesh/auto/caves-64/r32")->time;
    g_autofree char *row = g_strdup_printf("\"mesh\",32,%.7g,", time.middle);
    assert_contains(contents("page/figures/radius.csv"), row);
    assert_contains(contents("page/figures/speed-against-error.csv"), "\"mesh\",\"on the front\"");
    assert_contains(contents("page/figures/speed-against-error.csv"),
                    "\"raycast\",\"behind the front\"");
}

static void hostile_names_stay_text_in_the_files(void **)
{
    g_autoptr(json_t) root = hostile_results();
    report(root, "");
    assert_contains(contents("page/figures/maps.csv"), ",\"'=1+1,\"\"&#x41;&lt;{^_}%s\",");
    g_autoptr(GDir) figures = g_dir_open("page/figures", 0, nullptr);
    for (const char *name; (name = g_dir_read_name(figures));) {
        if (!g_str_has_suffix(name, ".svg")) continue;
        g_autofree char *path = g_build_filename("page/figures", name, nullptr);
        xmlDoc *svg = xmlReadFile(path, nullptr, XML_PARSE_NONET);
        assert_non_null(svg);
        xmlChar *text = xmlNodeGetContent(xmlDocGetRootElement(svg));
        for (size_t i = 0; g_str_equal(name, "maps.svg") && i < 3; i++)
            assert_contains((char *)text, hostile_names[i]);
        xmlFree(text);
        xmlFreeDoc(svg);
        memcpy(strrchr(path, '.'), ".csv", sizeof ".csv");
        assert_true(g_file_test(path, G_FILE_TEST_IS_REGULAR));
    }
}

static void a_report_replaces_only_its_own_files_and_only_when_whole(void **)
{
    g_autoptr(json_t) root = invented_results();
    json_object_set_new(invented_facts(root), "study", json_null());
    invent(root, 100, "fov/line/auto/caves-64/r8");
    report(root, "");
    write_text("page/figures/mine.csv", "mine");
    g_autofree char *earlier = g_strdup(contents("page/index.html")),
                    *maps = g_strdup(contents("page/figures/maps.csv"));

    scale_times(root, ".", 2);
    save_results(root, "results.json");
    g_autofree char *path = g_strdup(g_getenv("PATH"));
    g_setenv("PATH", "", true);
    const command_result *without_gnuplot = command_run("report results.json --out page");
    g_setenv("PATH", path, true);
    assert_refused(without_gnuplot, "need gnuplot");
    assert_int_equal(g_mkdir("page/index.html.new", 0777), 0); /* the last write will fail */
    assert_refused(command_run("report results.json --out page"), "index.html");
    assert_string_equal(contents("page/index.html"), earlier);
    assert_string_equal(contents("page/figures/maps.csv"), maps);
    assert_false(g_file_test("page/figures/maps.csv.new", G_FILE_TEST_EXISTS));
    assert_int_equal(g_rmdir("page/index.html.new"), 0);

    json_object_set_new(invented_facts(root), "emulated", json_true());
    report(root, "");
    assert_contains(contents("page/index.html"), "emulated");
    assert_false(g_file_test("page/figures/maps.csv", G_FILE_TEST_EXISTS));
    assert_string_equal(contents("page/figures/mine.csv"), "mine");
    write_text("page/index.html", "my site");
    assert_refused(command_run("report results.json --out page"), "not a fovkit report");
    assert_refused(command_run("report results.json"), "--out");
}

/* A copy of the page that runs audit.js, under a policy that turns any request into a finding. */
static void write_audited(const char *tail)
{
    g_autofree char *script =
        g_build_filename(g_getenv("FOVKIT_SOURCE"), "tests/bench/audit.js", nullptr);
    g_autofree char *head = g_strdup_printf(
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
        "style-src 'unsafe-inline'; script-src 'unsafe-inline'\"><script>%s</script><title>",
        contents(script));
    g_autoptr(GString) page = g_string_new(contents("page/index.html"));
    assert_int_equal(g_string_replace(page, "<title>", head, 1), 1);
    write_text("audited.html", g_string_append(page, tail)->str);
}

/* What audit.js found, and the browser's log under "log". */
static json_t *audit(const char *tail)
{
    write_audited(tail);
    g_autofree char *line = g_strdup_printf(
        "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
        "--disable-background-networking --disable-component-update --user-data-dir=browser "
        "--enable-logging=stderr --window-size=1280,900 --virtual-time-budget=5000 %s --dump-dom "
        "audited.html",
        geteuid() == 0 ? "--no-sandbox" : ""); /* it does not start as root otherwise */
    g_autofree char *dump = nullptr, *log = nullptr;
    assert_true(g_spawn_command_line_sync(line, &dump, &log, nullptr, nullptr));
    g_auto(GStrv) parts = g_regex_split_simple("<pre id=\"audit\">(%[^<]*)", dump, 0, 0);
    if (g_strv_length(parts) != 3) fail_msg("the audit did not run: %s", log);
    g_autofree char *text = g_uri_unescape_string(parts[1], nullptr);
    json_t *found = json_loads(text, 0, nullptr);
    assert_non_null(found);
    json_object_set_new(found, "log", json_string_nocheck(log));
    return found;
}

static void the_page_is_clean_in_a_browser(void **)
{
    g_autofree char *chromium = g_find_program_in_path("chromium");
    if (!chromium) skip();
    g_autoptr(json_t) root = hostile_results();
    g_autofree char *golden = golden_path(), *second = g_shell_quote(golden);
    report(root, second);
    g_autoptr(json_t) found = audit("");
    assert_string_equal(fact_text(found, "findings"), "");
    assert_null(strstr(fact_text(found, "log"), ":CONSOLE"));
    assert_true(fact_number(found, "plots") > 20);
    assert_int_equal(fact_number(found, "foreign"), 0);
    assert_true(fact_lists(found, "labels", "#2 AMD EPYC"));
    for (size_t i = 0; i < COUNT_OF(hostile_names); i++) {
        assert_contains(fact_text(found, "text"), hostile_names[i]);
        assert_int_equal(fact_lists(found, "labels", hostile_names[i]), i < 3);
    }

    /* The audit itself must be able to fail. */
    g_autoptr(json_t) spoilt =
        audit("<div class=plot><svg><title>t</title><text y=20>aaa</text><text y=22>bbb</text>"
              "<text x=-9 y=60>ccc</text></svg></div><img src=lost.png><script>f()</script>");
    static const char *const faults[] = {"overlap in t", "clipped in t", "request: file",
                                         "f is not defined"};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_contains(fact_text(spoilt, "findings"), faults[i]);
    assert_contains(fact_text(spoilt, "log"), ":CONSOLE");
}

int main()
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(the_page_opens_with_the_choice_and_has_its_figures),
        COMMAND_TEST(hostile_names_stay_text_in_the_files),
        COMMAND_TEST(a_report_replaces_only_its_own_files_and_only_when_whole),
        COMMAND_TEST(the_page_is_clean_in_a_browser),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
