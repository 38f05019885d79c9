#include "peers/opencv.h"

#include <opencv2/imgproc.hpp>

#include "peers/opencv_mat.hpp"

void peer_opencv_filter(const fovkit_image *source, const float *weights, int32_t count,
                        const fovkit_image *output)
{
    const cv::_InputArray taps(weights, count);
    cv::sepFilter2D(peer_opencv_mat(source), peer_opencv_mat(output), CV_8U, taps, taps, {-1, -1},
                    0, cv::BORDER_REPLICATE);
}

void peer_opencv_box_blur(const fovkit_image *source, int32_t radius, const fovkit_image *output)
{
    cv::blur(peer_opencv_mat(source), peer_opencv_mat(output), {2 * radius + 1, 2 * radius + 1},
             {-1, -1}, cv::BORDER_REPLICATE);
}

void peer_opencv_resize(const fovkit_image *source, const fovkit_image *output)
{
    cv::resize(peer_opencv_mat(source), peer_opencv_mat(output), {output->width, output->height}, 0,
               0, output->width < source->width ? cv::INTER_AREA : cv::INTER_LINEAR);
}
