/* A results.json in memory. docs/results.md describes the file.
 *
 * Any subset of the benchmarks may be there, and any fact may be missing. Jansson's getters take
 * nullptr and values of the wrong type, so readers of `facts` need few checks of their own.
 */
#ifndef KIT_RESULTS_RESULTS_H
#define KIT_RESULTS_RESULTS_H

#include "base/cleanup.h"
#include "base/error.h"
#include "results/statistics.h"

constexpr int RESULTS_VERSION = 1;
constexpr int RESULTS_MAX_BYTES = 256 << 20;

/* How the name of a fog scene begins if the user described it. The map's name follows. */
#define RESULTS_CUSTOM_SCENE "custom-"

/* One benchmark, with all its repetitions. */
typedef struct benchmark {
    const char *name; /* "fov/shadow+cone/avx2/caves-256/r16/threads:2" */
    const char *suite, *job, *variant,
        *workload;              /* "fov", "shadow+cone", "avx2", "caves-256/r16" */
    const char *subject, *form; /* the job's two halves: "shadow", "cone"; a plain form is "" */
    const char *map;            /* nullptr outside the fov suite */
    int32_t radius;             /* may be FOVKIT_RADIUS_UNLIMITED */
    int32_t threads;
    bool peer;
    const char *failure; /* why it failed its check; then it has no times */
    GArray *times;       /* of double: nanoseconds, in rising order */
    spread time;
    json_t *counters;
} benchmark;

typedef struct results {
    char *path;
    char *label;            /* the platform, for people: distinct among results loaded together */
    json_t *root, *context; /* the file, and Google Benchmark's context */
    json_t *facts;          /* context.fovkit */
    GPtrArray *timed;       /* of benchmark, in the file's order */
    GPtrArray *failed;      /* of benchmark */
    GHashTable *by_name;
    GStringChunk *strings;
} results;

/* Reads a file, or the results.json in a folder. */
results *results_load(const char *path, GError **error);

/* Reads each of the nullptr-terminated `paths` into an array of results. */
GPtrArray *results_load_all(char *const *paths, GError **error);

/* Keeps a reference to `root`. `path` names it in errors. */
results *results_from_json(json_t *root, const char *path, GError **error);

void results_free(results *run);

/* A timed benchmark, or nullptr. */
const benchmark *results_find(const results *run, const char *name);

/* The timed benchmark of the same suite and workload, but of this job, variant and thread count. */
const benchmark *results_sibling(const results *run, const benchmark *of, const char *job,
                                 const char *variant, int32_t threads);

/* The names of the maps on which a `form` of view was timed at the most radii: the
 * run's main maps, as opposed to those that only vary the size or the density. `among` is a set of
 * names to choose from, or nullptr for all. */
GPtrArray *results_main_maps(const results *run, const char *form, GHashTable *among);

/* The facts about one map or algorithm, or nullptr. */
json_t *results_map(const results *run, const char *name);
json_t *results_algorithm(const results *run, const char *name);

/* An algorithm's error against exact geometry, 0 to 1, or NaN if the run has no study of it. */
double results_error(const results *run, const char *algorithm);

/* Adds a sentence, to be freed, for each reason to doubt the run's times. */
void results_caveats(const results *run, GPtrArray *sentences);

/* A counter, or `absent`. */
double benchmark_counter(const benchmark *of, const char *name, double absent);

/* The pixels of a kernel's output, from its name; 0 for any other workload. */
double benchmark_pixels(const benchmark *of);

/* Whether it is a view of that form on one thread, by anyone's code. */
bool benchmark_is_view(const benchmark *of, const char *form);

/* Whether it is a whole fog frame of that scene. nullptr stands for any scene, and
 * RESULTS_CUSTOM_SCENE alone for any of the user's. */
bool benchmark_is_frame(const benchmark *of, const char *scene);

/* The algorithm with which a fog frame was timed. */
const char *benchmark_frame_algorithm(const benchmark *frame);

/* A nullptr `job` matches any. */
bool benchmark_is(const benchmark *of, const char *suite, const char *job);

/* Members of any JSON object. What is missing reads as "", 0 and false. */
const char *fact_text(const json_t *object, const char *key);
double fact_number(const json_t *object, const char *key);
bool fact_flag(const json_t *object, const char *key);

/* Whether the member is an array that holds this string. */
bool fact_lists(const json_t *object, const char *key, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(results, results_free)

#endif
