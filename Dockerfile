FROM python:3.12-slim

ENV PYTHONUNBUFFERED=1 PBBL_DATA_DIR=/data
RUN useradd --create-home pbbl && install -d -o pbbl /data

COPY requirements.txt /src/
RUN pip install --no-cache-dir -r /src/requirements.txt 'psycopg[binary]'
COPY . /src
RUN pip install --no-cache-dir --no-deps /src

USER pbbl
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["pbbl", "serve", "--lan"]
