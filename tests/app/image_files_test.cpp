// What the commands say about image files, and that no file makes them reach the network.
#include "core/base/files.h"
#include "core/formats/image_file.h"
#include "core/image/metadata.h"
#include "tests/app/workspace.h"
#include "tests/support/suites.h"

#include <arpa/inet.h>
#include <opencv2/imgcodecs.hpp>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <thread>

namespace evofilter::test {
namespace {

/// Counts the connections to a free port of 127.0.0.1, and hangs up on each.
class Listener {
public:
    Listener() {
        address_.sin_family = AF_INET;
        address_.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        socklen_t size = sizeof address_;
        if (bind(socket_, address(), size) != 0 || listen(socket_, 16) != 0 ||
            getsockname(socket_, address(), &size) != 0)
            qFatal("Cannot listen on 127.0.0.1.");
        thread_ = std::thread([this] {
            for (int caller = 0; (caller = accept(socket_, nullptr, nullptr)) >= 0; close(caller))
                ++calls_;
        });
    }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener() {
        shutdown(socket_, SHUT_RDWR);
        thread_.join();
        close(socket_);
    }

    [[nodiscard]] std::string url() const {
        return fmt::format("http://127.0.0.1:{}", ntohs(address_.sin_port));
    }

    /// Calls it once more and waits for the answer, so that all earlier calls have been counted.
    int callsWithOwn() {
        const int own = socket(AF_INET, SOCK_STREAM, 0);
        char nothing = 0;
        const bool answered =
            connect(own, address(), sizeof address_) == 0 && read(own, &nothing, 1) == 0;
        close(own);
        return answered ? calls_.load() : 0;
    }

private:
    sockaddr* address() { return reinterpret_cast<sockaddr*>(&address_); }

    int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    sockaddr_in address_{};
    std::atomic<int> calls_ = 0;
    std::thread thread_;
};

/// source.png's pixels as map.hdr and map.img, on a datum for which PROJ has grids.
void writeMap(const Workspace& folder, const std::string& lines = {}) {
    const cv::Mat pixels = readImage(folder / "source.png").planes[0];
    writeFile(folder / "map.img", {pixels.ptr<char>(), pixels.total()});
    writeFile(folder / "map.hdr",
              "ENVI\nsamples = 96\nlines = 64\nbands = 1\ndata type = 1\nmap info = {UTM, 1, 1, "
              "500000, 4000000, 30, 30, 11, North, North America 1927}\n" +
                  lines);
}

void writeProject(const Workspace& folder, const std::string& source) {
    writeFile(
        folder / "p.evoproj",
        fmt::format(
            "{{\"format\": \"evofilter-project\", \"version\": 1, \"pairs\": "
            "[{{\"source\": {{\"file\": \"{}\"}}, \"target\": {{\"file\": \"target.png\"}}}}]}}",
            source));
}

} // namespace

class ImageFilesTest : public QObject {
    Q_OBJECT

private slots:
    void applyKeepsGeoreferencingOrSaysSo() {
        const Workspace folder;
        writeMap(folder);
        VERIFY_STATUS(folder.run("apply true.json map.hdr -o out"), 0);
        VERIFY_STATUS(folder.run("apply true.json out/map.tif -o again.tif"), 0);
        const Image again = readImage(folder / "again.tif");
        QCOMPARE(metadataOf(again).georeference.transform,
                 (std::array<double, 6>{5e5, 30, 0, 4e6, 0, -30}));
        VERIFY_CONTAINS(metadataOf(again).georeference.crs.c_str(), "NAD27 / UTM zone 11N");
        VERIFY_CONTAINS(folder.run("apply true.json map.img -o a.png").messages,
                        "PNG file cannot hold the georeferencing");
    }

    void aProjectTrainsOnEnvi() {
        const Workspace folder;
        writeMap(folder);
        writeProject(folder, "map.hdr");
        VERIFY_STATUS(folder.run("train p.evoproj --size 3 --engine cpu -o f.json"), 0);
        QVERIFY(folder.weightError("f.json") < 0.01);
    }

    void commandsTakeEveryPageOrTheChosenOne() {
        const Workspace folder;
        cv::imwrite(folder / "stack.tif",
                    std::vector(2, readImage(folder / "source.png").planes[0]));
        for (const QString command : {"apply true.json", "texture --engine cpu"}) {
            VERIFY_STATUS(folder.run(command + " stack.tif -o a.tif"), 0);
            QCOMPARE(readImage(folder / "a.tif").pages(), 2);
        }
        const QString rest = " target.png --size 3 --engine cpu -o f.json";
        VERIFY_CONTAINS(folder.run("train stack.tif" + rest).messages,
                        "has 2 pages, but the target");
        VERIFY_STATUS(folder.run("train stack.tif[page=2]" + rest), 0);
    }

    void noLibraryAddsALineAboutACutFile() {
        const Workspace folder;
        for (const std::string& extension : imageExtensions()) {
            const std::string name = "cut." + extension;
            writeImage(folder / name, readImage(folder / "source.png"));
            const std::string whole = readFile(folder / name);
            writeFile(folder / name, whole.substr(0, whole.size() / 2));
            const Outcome outcome =
                folder.run(QString("apply true.json %1 -o a.png").arg(name.c_str()));
            VERIFY_STATUS(outcome, 1);
            VERIFY_CONTAINS(outcome.messages, (name + "': it is damaged or cut short").c_str());
            QVERIFY2(outcome.messages.startsWith("evofilter-cli") &&
                         outcome.messages.count('\n') == 2,
                     qPrintable(outcome.messages));
        }
    }

    void nothingReachesTheNetwork() {
        const Workspace folder;
        Listener listener;
        const std::string url = listener.url();
        const std::string remote = "/vsicurl/" + url + "/a.tif";
        // Without the caller's environment, so that no proxy takes a call in the listener's place.
        QProcessEnvironment environment;
        environment.insert("PROJ_NETWORK", "ON");
        environment.insert("PROJ_NETWORK_ENDPOINT", url.c_str());
        const auto statusOf = [&](const std::string& arguments) {
            QProcess process;
            process.setProcessEnvironment(environment);
            folder.start(process, arguments.c_str());
            return outcomeOf(process).status;
        };
        const auto applyTo = [&](const std::string& name) {
            return statusOf(fmt::format("apply true.json {} -o out.tif", name));
        };

        for (const std::string& name :
             {remote, url + "/a.fits", "WMS:" + url, "GTIFF_DIR:1:" + remote}) {
            QCOMPARE(applyTo(name), 1);
            writeProject(folder, name);
            QCOMPARE(statusOf("train p.evoproj --engine cpu -o f.json"), 1);
        }
        const std::string mosaic =
            "<VRTDataset rasterXSize='9' rasterYSize='9'><VRTRasterBand dataType='Byte' band='1'>"
            "<SimpleSource><SourceFilename>" +
            remote + "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>";
        const std::string service =
            "<GDAL_WMTS><GetCapabilitiesUrl>" + url + "</GetCapabilitiesUrl></GDAL_WMTS>";
        for (const std::string& content : {mosaic, service}) {
            writeFile(folder / "renamed.tif", content);
            QCOMPARE(applyTo("renamed.tif"), 1);
        }

        writeMap(folder,
                 fmt::format("coordinate system string = {{{}}}\ndata file = {}\n", url, remote));
        QCOMPARE(statusOf("apply true.json map.hdr -o map.tif"), 0);
        writeFile(folder / "map.tif.aux.xml",
                  "<PAMDataset><SRS>" + url +
                      "</SRS><Metadata domain='OVERVIEWS'><MDI key='OVERVIEW_FILE'>" + remote +
                      "</MDI></Metadata></PAMDataset>");
        for (const char* name : {"map.tif.ovr", "map.tif.msk"})
            writeFile(folder / name, mosaic);
        QCOMPARE(applyTo("map.tif"), 0);
        QCOMPARE(listener.callsWithOwn(), 1);
    }
};

EVOFILTER_TEST(ImageFilesTest)

} // namespace evofilter::test

#include "image_files_test.moc"
