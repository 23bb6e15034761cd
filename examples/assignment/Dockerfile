# tickscope with a JDK, for marking in a container. docs/course.md has the commands.
FROM python:3.11-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends default-jdk-headless fontconfig fonts-dejavu-core libharfbuzz0b \
    && rm -rf /var/lib/apt/lists/*
COPY . /source
# Add any package that your students may import.
RUN pip install --no-cache-dir /source && rm -rf /source
# Compiled Java and other caches go there, since all else is read-only.
ENV HOME=/tmp
WORKDIR /course
