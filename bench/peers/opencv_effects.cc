/* Each effect goes through the frame in bands, so that its many passes stay in the cache.
 * Coordinates are wrapped in the maps, since remap is slow outside its source. */
#include "peers/opencv_effects.h"

#include <algorithm>
#include <cfloat>
#include <opencv2/imgproc.hpp>

#include "peers/opencv_mat.hpp"

namespace
{

using cv::Mat;

/* The fastest of the sizes tried. */
constexpr int band_pixels = 8 * 1920;

struct buffers {
    Mat noise, ramp, texture_row, noise_row, color, opaque; /* made once a frame */
    Mat columns, noise_x, noise_y, map_x, map_y, turns, whole, xyz[3];
    Mat sampled, red, alpha, lift, length, amount, rest, a, b, warped, tinted;
};

cv::Mat field_mat(const fovkit_field &field)
{
    return {field.height, field.width, CV_32FC(field.channels), const_cast<float *>(field.values),
            field.stride * sizeof(float)};
}

cv::Scalar scalar_of(fovkit_color color)
{
    return {1.0 * color.r, 1.0 * color.g, 1.0 * color.b, 255};
}

double within_turn(double uv)
{
    return uv - std::floor(uv);
}

void wrap(Mat &map, int size, Mat &turns, Mat &whole)
{
    map.convertTo(turns, CV_32S, 1.0 / size, -0.5);
    turns.convertTo(whole, CV_32F);
    cv::scaleAdd(whole, -size, map, map);
}

/* The texel coordinate of each of `count` pixels. */
void fill_row(Mat &row, int count, double tiling, double offset, int size, bool wraps)
{
    row.create(1, count, CV_32F);
    for (int i = 0; i < count; i++) {
        double uv = (i + 0.5) / count * tiling + offset - 0.5 / size;
        row.at<float>(i) = static_cast<float>((wraps ? within_turn(uv) : uv) * size);
    }
}

void fill(Mat &mat, cv::Size size, const cv::Scalar &color)
{
    mat.create(size, CV_8UC4);
    mat.setTo(color);
}

/* lerp(from, to, b.amount) */
void blend(buffers &b, const Mat &from, const Mat &to, Mat output)
{
    b.amount.convertTo(b.rest, CV_32F, -1, 1);
    cv::blendLinear(from, to, b.rest, b.amount, output);
}

void height_fog(buffers &b, const effect_call &call, cv::Range rows, const Mat &output)
{
    const fovkit_height_fog_def &fog = call.fog;
    const fovkit_xyz camera = call.surface.camera;
    if (rows.start == 0) {
        cv::extractChannel(peer_opencv_mat(&fog.noise.image), b.noise, 0);
        fill(b.color, output.size(), scalar_of(fog.color));
    }
    int width = b.noise.cols, height = b.noise.rows;
    cv::split(field_mat(call.surface.points).rowRange(rows), b.xyz);
    b.xyz[0].convertTo(b.map_x, CV_32F, fog.noise.tiling.x * width,
                       within_turn(fog.noise.offset.x + call.time * fog.speed.x) * width - 0.5);
    b.xyz[2].convertTo(b.map_y, CV_32F, fog.noise.tiling.y * height,
                       within_turn(fog.noise.offset.y + call.time * fog.speed.y) * height - 0.5);
    wrap(b.map_x, width, b.turns, b.whole);
    wrap(b.map_y, height, b.turns, b.whole);
    cv::remap(b.noise, b.red, b.map_x, b.map_y, cv::INTER_LINEAR, cv::BORDER_WRAP);
    const float eye[3] = {camera.x, camera.y, camera.z};
    b.red.convertTo(b.lift, CV_32F, fog.strength / 255);
    for (int i = 0; i < 3; i++)
        cv::addWeighted(b.xyz[i], 1, b.lift, 1, -eye[i], b.xyz[i]);
    cv::magnitude(b.xyz[0], b.xyz[2], b.a);
    cv::magnitude(b.a, b.xyz[1], b.length);

    /* The camera is above the ceiling: the part under it is the point's depth over the drop. */
    b.xyz[1].convertTo(b.a, CV_32F, -1, fog.ceiling - camera.y);
    cv::threshold(b.a, b.a, 0, 0, cv::THRESH_TOZERO);
    b.a.convertTo(b.b, CV_32F, 1, camera.y - fog.ceiling + FLT_MIN);
    cv::multiply(b.a, b.length, b.a, -fog.density);
    cv::divide(b.a, b.b, b.a);
    cv::exp(b.a, b.amount);
    blend(b, b.color, peer_opencv_mat(&call.scene).rowRange(rows), output);
}

void cloak(buffers &b, const effect_call &call, cv::Range rows, const Mat &output)
{
    const fovkit_cloak_def &sprite = call.cloaks[0];
    const Mat scene = peer_opencv_mat(&call.scene);
    if (rows.start == 0) {
        fill_row(b.ramp, scene.cols, 1, 0, scene.cols, false);
        cv::repeat(b.ramp, output.rows, 1, b.columns);
        fill(b.color, output.size(), scalar_of(sprite.color));
    }
    cv::split(field_mat(sprite.normals).rowRange(rows), b.xyz);
    cv::magnitude(b.xyz[0], b.xyz[1], b.a);
    cv::magnitude(b.a, b.xyz[2], b.length);
    for (Mat &axis : b.xyz)
        cv::divide(axis, b.length, axis);
    cv::scaleAdd(b.xyz[0], sprite.warp.x * scene.cols, b.columns, b.map_x);
    b.map_y.create(output.size(), CV_32F);
    for (int y = 0; y < output.rows; y++)
        b.xyz[1].row(y).convertTo(b.map_y.row(y), CV_32F, sprite.warp.y * scene.rows,
                                  rows.start + y);
    cv::remap(scene, b.warped, b.map_x, b.map_y, cv::INTER_LINEAR, cv::BORDER_REPLICATE);

    cv::threshold(b.xyz[2], b.a, 0, 0, cv::THRESH_TOZERO);
    b.a.convertTo(b.a, CV_32F, -1, 1);
    cv::pow(b.a, sprite.power, b.amount);
    cv::multiply(b.warped, b.color, b.tinted, 1.0 / 255);
    blend(b, b.warped, b.tinted, b.warped);
    peer_opencv_mat(&sprite.mask).rowRange(rows).convertTo(b.amount, CV_32F, 1.0 / 255);
    blend(b, scene.rowRange(rows), b.warped, output);
}

/* Samples b.noise, which has the channels that the effect needs, into `sampled`. */
void sample_noise(buffers &b, const fovkit_sampler &noise, fovkit_xy scroll, cv::Size frame,
                  cv::Range rows, Mat &sampled)
{
    if (rows.start == 0) {
        fill_row(b.noise_row, frame.width, noise.tiling.x, noise.offset.x + scroll.x, b.noise.cols,
                 true);
        cv::repeat(b.noise_row, rows.size(), 1, b.noise_x);
        fill_row(b.noise_row, frame.height, noise.tiling.y, noise.offset.y + scroll.y, b.noise.rows,
                 true);
    }
    b.noise_y.create(rows.size(), frame.width, CV_32F);
    for (int y = 0; y < rows.size(); y++)
        std::fill_n(b.noise_y.ptr<float>(y), frame.width, b.noise_row.at<float>(rows.start + y));
    cv::remap(b.noise, sampled, b.noise_x, b.noise_y, cv::INTER_LINEAR, cv::BORDER_WRAP);
}

/* Samples the texture, displaced by b.red. */
void sample_texture(buffers &b, const fovkit_sampler &texture, double strength, cv::Size frame,
                    cv::Range rows, Mat output)
{
    int width = texture.image.width, height = texture.image.height;
    bool wraps = texture.edge == FOVKIT_EDGE_WRAP;
    if (rows.start == 0) {
        fill_row(b.ramp, frame.width, texture.tiling.x, texture.offset.x, width, wraps);
        cv::repeat(b.ramp, rows.size(), 1, b.columns);
        fill_row(b.texture_row, frame.height, texture.tiling.y, texture.offset.y, height, wraps);
    }
    b.red.convertTo(b.lift, CV_32F, strength / 255);
    cv::scaleAdd(b.lift, width, b.columns, b.map_x);
    b.map_y.create(b.lift.size(), CV_32F);
    for (int y = 0; y < rows.size(); y++)
        b.lift.row(y).convertTo(b.map_y.row(y), CV_32F, height,
                                b.texture_row.at<float>(rows.start + y));
    if (wraps) {
        wrap(b.map_x, width, b.turns, b.whole);
        wrap(b.map_y, height, b.turns, b.whole);
    } else {
        cv::threshold(b.map_x, b.map_x, width - 1 - 1.0 / 32, 0, cv::THRESH_TRUNC);
        cv::threshold(b.map_y, b.map_y, height - 1 - 1.0 / 32, 0, cv::THRESH_TRUNC);
    }
    cv::remap(peer_opencv_mat(&texture.image), output, b.map_x, b.map_y, cv::INTER_LINEAR,
              wraps ? cv::BORDER_WRAP : cv::BORDER_REPLICATE);
}

void water(buffers &b, const effect_call &call, cv::Range rows, const Mat &output)
{
    const fovkit_water_def &def = call.water;
    const cv::Size frame(call.scene.width, call.scene.height);
    if (rows.start == 0) cv::extractChannel(peer_opencv_mat(&def.noise.image), b.noise, 0);
    sample_noise(b, def.noise, {call.time * def.speed.x, call.time * def.speed.y}, frame, rows,
                 b.red);
    sample_texture(b, def.texture, def.strength, frame, rows, output);
}

void fire(buffers &b, const effect_call &call, cv::Range rows, const Mat &output)
{
    const fovkit_fire_def &def = call.fire;
    const cv::Size frame(call.scene.width, call.scene.height);
    if (rows.start == 0) {
        peer_opencv_mat(&def.noise.image).copyTo(b.noise);
        fill(b.opaque, output.size(), {0, 0, 0, 255});
    }
    sample_noise(b, def.noise, {0, call.time * def.speed}, frame, rows, b.sampled);
    cv::extractChannel(b.sampled, b.red, 0);
    cv::extractChannel(b.sampled, b.alpha, 3);
    b.warped.create(output.size(), CV_8UC4);
    sample_texture(b, def.flame, def.strength, frame, rows, b.warped);
    cv::extractChannel(b.warped, b.red, 3);
    cv::multiply(b.red, b.alpha, b.alpha, 1.0 / 255);
    b.alpha.convertTo(b.amount, CV_32F, 1.0 / 255);
    b.warped.convertTo(b.tinted, CV_8U, def.emission);
    cv::bitwise_or(b.tinted, b.opaque, b.tinted);
    blend(b, peer_opencv_mat(&call.scene).rowRange(rows), b.tinted, output);
}

} // namespace

void peer_opencv_effect(const effect_call *call, const fovkit_image *output)
{
    static buffers kept;
    const auto effect = call->routine == FOVKIT_ROUTINE_HEIGHT_FOG ? height_fog
                        : call->routine == FOVKIT_ROUTINE_CLOAK    ? cloak
                        : call->routine == FOVKIT_ROUTINE_WATER    ? water
                                                                   : fire;
    const Mat frame = peer_opencv_mat(output);
    /* Bands of one height, so that no buffer is made afresh: the last overlaps the one before. */
    int band = std::clamp(band_pixels / frame.cols, 1, frame.rows);
    for (int y = 0; y < frame.rows; y += band) {
        int top = std::min(y, frame.rows - band);
        effect(kept, *call, {top, top + band}, frame.rowRange(top, top + band));
    }
}
