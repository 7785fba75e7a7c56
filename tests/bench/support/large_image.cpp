#include "support/large_image.h"

#include <QFile>
#include <QProcess>

namespace cyclesight::bench {

QString buildLargeImage(const QTemporaryDir &folder)
{
    QStringList arguments{"-mcpu=cortex-m4",           "-mthumb", "-g", "-nostdlib", "-Wl,-e,step_0_0", "-o",
                          folder.filePath("large.elf")};
    for (int module = 0; module < 50; ++module) {
        QFile source(folder.filePath(QString("module%1.c").arg(module)));
        if (!source.open(QIODevice::WriteOnly)) {
            qFatal("Cannot open %s.", qPrintable(source.fileName()));
        }
        for (int function = 0; function < 200; ++function) {
            source.write(QString("const int table_%1_%2[32] = {%2, 1};\n"
                                 "int step_%1_%2(int n) { int sum = 0; for (int i = 0; i < n; i++) sum += "
                                 "table_%1_%2[i]; return sum; }\n")
                             .arg(module)
                             .arg(function)
                             .toUtf8());
        }
        arguments << source.fileName();
    }
    QProcess::execute("arm-none-eabi-gcc", arguments);
    return folder.filePath("large.elf");
}

} // namespace cyclesight::bench
